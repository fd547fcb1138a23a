// What one capture pass leaves for each probe.
#pragma once

#include <optional>

#include "engine/gpu/texture.h"
#include "engine/probes/baked_probe.h"

namespace mirrorbox {

struct ProbeStore {
    /// Every probe starts black, and seeing nothing but the sky.
    ProbeStore(gpu::Device& device, int probeCount, int faceSize);

    /// Takes over the sky, and for each probe the one of `old` that `sources` names, unless that is -1.
    void inherit(gpu::Device& device, const ProbeStore& old, std::span<const int> sources);
    BakedProbe read(gpu::Device& device, int probe) const;

    /// The height of an image of planes; see shaders/lib/planes.glsl.
    static int planeRows(int resolution);
    static size_t bytesPerProbe(int resolution);

    int resolution;
    gpu::Texture cubes;  ///< The sky's, then the probes'.
    gpu::Texture planes;
    gpu::Texture ownIrradiance;
    gpu::Texture irradiance;                      ///< Blended with that of each probe's twins.
    std::vector<std::optional<vec3>> capturedAt;  ///< Unset until a probe's first capture.
};

/// The copies between one cube of `cubes` and a buffer that holds its mips in turn, and that buffer's size.
std::pair<std::vector<vk::BufferImageCopy>, size_t> packedCube(const gpu::Texture& cubes, int cube);

}  // namespace mirrorbox
