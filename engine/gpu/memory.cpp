#include "engine/gpu/memory.h"

#include "engine/core/error.h"

namespace mirrorbox::gpu {

vk::raii::DeviceMemory allocate(const Device& device, const vk::MemoryRequirements& requirements, Memory kind) {
    using enum vk::MemoryPropertyFlagBits;
    const vk::MemoryPropertyFlags needed =
        kind == Memory::device ? vk::MemoryPropertyFlags() : eHostVisible | eHostCoherent;
    const vk::MemoryPropertyFlags wanted =
        kind == Memory::device || kind == Memory::shared ? eDeviceLocal : eHostCached;
    const vk::PhysicalDeviceMemoryProperties memory = device.physical().getMemoryProperties();
    for (const vk::MemoryPropertyFlags flags : {needed | wanted, needed}) {
        for (uint32_t i = 0; i < memory.memoryTypeCount; ++i) {
            if ((requirements.memoryTypeBits >> i & 1) != 0 && (memory.memoryTypes[i].propertyFlags & flags) == flags) {
                return device.handle().allocateMemory({.allocationSize = requirements.size, .memoryTypeIndex = i});
            }
        }
    }
    fail("the GPU has no suitable memory: try another --device");
}

}  // namespace mirrorbox::gpu
