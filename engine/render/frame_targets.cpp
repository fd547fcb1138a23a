#include "engine/render/frame_targets.h"

#include "engine/render/forward_pass.h"

namespace mirrorbox {
namespace {

template <typename Pixel, typename Texel, typename Convert>
Image<Pixel> readBack(gpu::Device& device, const gpu::Texture& texture, Convert convert) {
    Image<Pixel> image(texture.shape().size.x, texture.shape().size.y);
    const gpu::Buffer buffer(device, "readback", image.pixels.size() * sizeof(Texel), gpu::Memory::readback);
    device.run([&](const gpu::Commands& commands) { texture.copyTo(commands, buffer, texture.region()); });
    std::transform(buffer.mapped<Texel>(), buffer.mapped<Texel>() + image.pixels.size(), image.pixels.begin(), convert);
    return image;
}

}  // namespace

FrameTargets::FrameTargets(gpu::Device& device, ivec2 frameSize, int sampleCount)
    : size(frameSize), samples(sampleCount) {
    using enum vk::ImageUsageFlagBits;
    device.run([&](const gpu::Commands& commands) {
        const auto make = [&](const char* name, vk::Format format, vk::ImageUsageFlags usage, int count) {
            return gpu::Texture(device, commands, name,
                                {.format = format, .size = {size, 1}, .usage = usage, .samples = count});
        };
        depth = make("depth", depthFormat, eDepthStencilAttachment | eSampled, samples);
        if (samples > 1) multisampled = make("radiance samples", radianceFormat, eColorAttachment | eSampled, samples);
        radiance = make("radiance", radianceFormat, eColorAttachment | eSampled | eStorage, 1);
        picture = make("picture", displayFormat, eStorage, 1);
    });
}

RadianceImage FrameTargets::readRadiance(gpu::Device& device) const {
    return readBack<vec3, uvec2>(device, radiance,
                                 [](uvec2 t) { return vec3(glm::unpackHalf2x16(t.x), glm::unpackHalf2x16(t.y).x); });
}

ByteImage FrameTargets::readPicture(gpu::Device& device) const {
    return readBack<glm::u8vec4, glm::u8vec4>(device, picture, std::identity());
}

}  // namespace mirrorbox
