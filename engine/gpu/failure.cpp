#include "engine/gpu/failure.h"

#include <vulkan/vulkan.hpp>

namespace mirrorbox::gpu {

std::string explain(const std::exception& failure) {
    if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) {
        return "out of memory: close other programs, or lower --resolution or --size";
    }
    const auto* error = dynamic_cast<const vk::SystemError*>(&failure);
    switch (error != nullptr ? static_cast<vk::Result>(error->code().value()) : vk::Result::eSuccess) {
        case vk::Result::eErrorOutOfDeviceMemory:
        case vk::Result::eErrorOutOfHostMemory:
        case vk::Result::eErrorTooManyObjects:
            return "out of GPU memory: lower --resolution or --size, or use fewer probes";
        case vk::Result::eErrorDeviceLost:
            return "the GPU was lost (its driver reset or crashed): start again, or try another --device";
        case vk::Result::eErrorInitializationFailed:
            return "Vulkan did not start: reinstall your GPU's Vulkan driver, or install mesa-vulkan-drivers";
        default:
            return failure.what();
    }
}

}  // namespace mirrorbox::gpu
