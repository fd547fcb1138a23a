// The images that a frame is drawn into.
#pragma once

#include "engine/core/image.h"
#include "engine/gpu/texture.h"

namespace mirrorbox {

inline constexpr auto displayFormat = vk::Format::eR8G8B8A8Unorm;

struct FrameTargets {
    FrameTargets(gpu::Device& device, ivec2 frameSize, int sampleCount);

    RadianceImage readRadiance(gpu::Device& device) const;
    ByteImage readPicture(gpu::Device& device) const;

    ivec2 size;
    int samples;
    gpu::Texture depth;
    gpu::Texture multisampled;  ///< Only with more than one sample.
    gpu::Texture radiance;
    gpu::Texture picture;
};

}  // namespace mirrorbox
