#pragma once

#include <span>

#include "engine/gpu/memory.h"

namespace mirrorbox::gpu {

/// Usable in every way. With a `texelFormat`, also as a uniform texel buffer.
class Buffer {
public:
    Buffer() = default;
    Buffer(const Device& device, const char* name, size_t bytes, Memory memory, vk::Format texelFormat = {});

    vk::Buffer handle() const { return *buffer_; }
    vk::BufferView texels() const { return *view_; }
    size_t size() const { return size_; }
    /// Null for Memory::device.
    template <typename T>
    T* mapped() const {
        return static_cast<T*>(mapped_);
    }

private:
    vk::raii::DeviceMemory memory_ = nullptr;
    vk::raii::Buffer buffer_ = nullptr;
    vk::raii::BufferView view_ = nullptr;
    size_t size_ = 0;
    void* mapped_ = nullptr;
};

/// A device buffer whose contents `fill` writes.
Buffer uploadBuffer(Device& device, const char* name, size_t bytes, const std::function<void(void*)>& fill);

/// Writes to a shared buffer, replacing it first if it is too small.
void refill(Buffer& buffer, const Device& device, const char* name, std::span<const std::byte> bytes,
            vk::Format texelFormat = {});

}  // namespace mirrorbox::gpu
