#pragma once

#include "engine/core/math.h"
#include "engine/gpu/buffer.h"

namespace mirrorbox::gpu {

struct TextureShape {
    vk::Format format{};
    ivec3 size{1};
    vk::ImageUsageFlags usage = vk::ImageUsageFlagBits::eSampled;  ///< Transfers are always allowed.
    vk::ImageViewType type = vk::ImageViewType::e2D;
    int mips = 1;
    int layers = 1;
    int samples = 1;
};

/// An image with its memory and a view of all of it.
class Texture {
public:
    Texture() = default;
    /// Records the change to the GENERAL layout, in which it then stays.
    Texture(const Device& device, const Commands& commands, const char* name, const TextureShape& shape);

    vk::Image handle() const { return *image_; }
    vk::ImageView view() const { return *view_; }
    const TextureShape& shape() const { return shape_; }
    size_t bytes() const { return bytes_; }

    /// Another view, of its first `mips` mips and some of its layers.
    vk::raii::ImageView partView(const Device& device, vk::ImageViewType type, int mips, int firstLayer,
                                 int layers) const;
    vk::Extent3D extent(int mip = 0) const;
    /// To or from tightly packed texels that start at `offset` in a buffer.
    vk::BufferImageCopy region(size_t offset = 0, int mip = 0, int firstLayer = 0, int layers = 1) const;

    void clear(const Commands& commands) const;
    void copyFrom(const Commands& commands, const Buffer& buffer,
                  vk::ArrayProxy<const vk::BufferImageCopy> regions) const;
    void copyFrom(const Commands& commands, const Texture& source, const vk::ImageCopy& region) const;
    void copyTo(const Commands& commands, const Buffer& buffer,
                vk::ArrayProxy<const vk::BufferImageCopy> regions) const;
    /// Averages each mip down into the next, with a barrier before each.
    void fillMips(const Commands& commands) const;

private:
    vk::ImageSubresourceRange whole() const;

    TextureShape shape_;
    vk::raii::DeviceMemory memory_ = nullptr;
    vk::raii::Image image_ = nullptr;
    vk::raii::ImageView view_ = nullptr;
    size_t bytes_ = 0;
};

/// The number of mips that take an image down to one texel.
int fullMipCount(int width, int height);

/// A texture whose first mip holds `texels`.
Texture uploadTexture(Device& device, const char* name, const TextureShape& shape, std::span<const std::byte> texels);

/// Clamps to the edge.
vk::raii::Sampler makeSampler(const Device& device, vk::Filter filter, vk::SamplerMipmapMode mips = {});

}  // namespace mirrorbox::gpu
