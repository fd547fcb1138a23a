#pragma once

#include "engine/gpu/device.h"

namespace mirrorbox::gpu {

enum class Memory {
    device,  ///< Out of the host's reach.
    shared,  ///< Small things that the host rewrites and shaders read.
    upload,  ///< Staging.
    readback,
};

/// Resources are few and long-lived, so each has an allocation of its own.
vk::raii::DeviceMemory allocate(const Device& device, const vk::MemoryRequirements& requirements, Memory kind);

}  // namespace mirrorbox::gpu
