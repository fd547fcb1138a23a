#include "engine/gpu/buffer.h"

#include <algorithm>

namespace mirrorbox::gpu {

Buffer::Buffer(const Device& device, const char* name, size_t bytes, Memory memory, vk::Format texelFormat)
    : size_(std::max<size_t>(bytes, 16)) {
    using enum vk::BufferUsageFlagBits;
    buffer_ = device.handle().createBuffer({.size = size_,
                                            .usage = eTransferSrc | eTransferDst | eUniformTexelBuffer |
                                                     eUniformBuffer | eStorageBuffer | eIndexBuffer | eVertexBuffer});
    memory_ = allocate(device, buffer_.getMemoryRequirements(), memory);
    buffer_.bindMemory(*memory_, 0);
    device.label(*buffer_, name);
    if (memory != Memory::device) mapped_ = memory_.mapMemory(0, VK_WHOLE_SIZE);
    if (texelFormat != vk::Format::eUndefined) {
        view_ = device.handle().createBufferView({.buffer = *buffer_, .format = texelFormat, .range = VK_WHOLE_SIZE});
    }
}

Buffer uploadBuffer(Device& device, const char* name, size_t bytes, const std::function<void(void*)>& fill) {
    const Buffer staging(device, "staging", bytes, Memory::upload);
    fill(staging.mapped<void>());
    Buffer buffer(device, name, bytes, Memory::device);
    device.run([&](const Commands& commands) {
        commands.copyBuffer(staging.handle(), buffer.handle(), vk::BufferCopy{.size = buffer.size()});
    });
    return buffer;
}

void refill(Buffer& buffer, const Device& device, const char* name, std::span<const std::byte> bytes,
            vk::Format texelFormat) {
    if (buffer.size() == 0 || buffer.size() < bytes.size()) {
        buffer = Buffer(device, name, bytes.size() / 16 * 24 + 64, Memory::shared, texelFormat);
    }
    std::copy(bytes.begin(), bytes.end(), buffer.mapped<std::byte>());
}

}  // namespace mirrorbox::gpu
