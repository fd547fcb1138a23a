#include "engine/gpu/texture.h"

#include <algorithm>
#include <bit>

#include "engine/gpu/commands.h"

namespace mirrorbox::gpu {

constexpr auto general = vk::ImageLayout::eGeneral;

Texture::Texture(const Device& device, const Commands& commands, const char* name, const TextureShape& shape)
    : shape_(shape) {
    const bool cube = shape.type == vk::ImageViewType::eCube || shape.type == vk::ImageViewType::eCubeArray;
    image_ = device.handle().createImage(
        {.flags = cube ? vk::ImageCreateFlagBits::eCubeCompatible : vk::ImageCreateFlags(),
         .imageType = shape.type == vk::ImageViewType::e3D ? vk::ImageType::e3D : vk::ImageType::e2D,
         .format = shape.format,
         .extent = extent(),
         .mipLevels = uint32_t(shape.mips),
         .arrayLayers = uint32_t(shape.layers),
         .samples = static_cast<vk::SampleCountFlagBits>(shape.samples),
         .usage = shape.usage | vk::ImageUsageFlagBits::eTransferSrc | vk::ImageUsageFlagBits::eTransferDst});
    const vk::MemoryRequirements requirements = image_.getMemoryRequirements();
    bytes_ = requirements.size;
    memory_ = allocate(device, requirements, Memory::device);
    image_.bindMemory(*memory_, 0);
    device.label(*image_, name);
    view_ = partView(device, shape.type, shape.mips, 0, shape.layers);

    const vk::ImageMemoryBarrier2 toGeneral{
        .dstStageMask = vk::PipelineStageFlagBits2::eAllCommands,
        .dstAccessMask = vk::AccessFlagBits2::eMemoryRead | vk::AccessFlagBits2::eMemoryWrite,
        .newLayout = general,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = *image_,
        .subresourceRange = whole()};
    commands.pipelineBarrier2({.imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &toGeneral});
}

vk::ImageSubresourceRange Texture::whole() const {
    const bool depth = shape_.format == vk::Format::eD32Sfloat;
    return {depth ? vk::ImageAspectFlagBits::eDepth : vk::ImageAspectFlagBits::eColor, 0, uint32_t(shape_.mips), 0,
            uint32_t(shape_.layers)};
}

vk::raii::ImageView Texture::partView(const Device& device, vk::ImageViewType type, int mips, int firstLayer,
                                      int layers) const {
    return device.handle().createImageView(
        {.image = *image_,
         .viewType = type,
         .format = shape_.format,
         .subresourceRange = {whole().aspectMask, 0, uint32_t(mips), uint32_t(firstLayer), uint32_t(layers)}});
}

vk::Extent3D Texture::extent(int mip) const {
    const glm::uvec3 size = glm::max(shape_.size >> mip, 1);
    return {size.x, size.y, size.z};
}

vk::BufferImageCopy Texture::region(size_t offset, int mip, int firstLayer, int layers) const {
    return {.bufferOffset = offset,
            .imageSubresource = {whole().aspectMask, uint32_t(mip), uint32_t(firstLayer), uint32_t(layers)},
            .imageExtent = extent(mip)};
}

void Texture::clear(const Commands& commands) const {
    commands.clearColorImage(*image_, general, vk::ClearColorValue{.uint32 = {}}, whole());
}

void Texture::copyFrom(const Commands& commands, const Buffer& buffer,
                       vk::ArrayProxy<const vk::BufferImageCopy> regions) const {
    commands.copyBufferToImage(buffer.handle(), *image_, general, regions);
}

void Texture::copyFrom(const Commands& commands, const Texture& source, const vk::ImageCopy& region) const {
    commands.copyImage(source.handle(), general, *image_, general, region);
}

void Texture::copyTo(const Commands& commands, const Buffer& buffer,
                     vk::ArrayProxy<const vk::BufferImageCopy> regions) const {
    commands.copyImageToBuffer(*image_, general, buffer.handle(), regions);
}

void Texture::fillMips(const Commands& commands) const {
    const auto corners = [&](int mip) {
        return std::array{vk::Offset3D(), vk::Offset3D{int(extent(mip).width), int(extent(mip).height), 1}};
    };
    for (int mip = 1; mip < shape_.mips; ++mip) {
        barrier(commands);
        const vk::ImageBlit blit{.srcSubresource = region(0, mip - 1, 0, shape_.layers).imageSubresource,
                                 .srcOffsets = corners(mip - 1),
                                 .dstSubresource = region(0, mip, 0, shape_.layers).imageSubresource,
                                 .dstOffsets = corners(mip)};
        commands.blitImage(*image_, general, *image_, general, blit, vk::Filter::eLinear);
    }
}

int fullMipCount(int width, int height) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(width, height))));
}

Texture uploadTexture(Device& device, const char* name, const TextureShape& shape, std::span<const std::byte> texels) {
    const Buffer staging(device, "staging", texels.size(), Memory::upload);
    std::copy(texels.begin(), texels.end(), staging.mapped<std::byte>());
    Texture texture;
    device.run([&](const Commands& commands) {
        texture = Texture(device, commands, name, shape);
        texture.copyFrom(commands, staging, texture.region());
        texture.fillMips(commands);
    });
    return texture;
}

vk::raii::Sampler makeSampler(const Device& device, vk::Filter filter, vk::SamplerMipmapMode mips) {
    constexpr auto clamp = vk::SamplerAddressMode::eClampToEdge;
    return device.handle().createSampler({.magFilter = filter,
                                          .minFilter = filter,
                                          .mipmapMode = mips,
                                          .addressModeU = clamp,
                                          .addressModeV = clamp,
                                          .addressModeW = clamp,
                                          .maxLod = VK_LOD_CLAMP_NONE});
}

}  // namespace mirrorbox::gpu
