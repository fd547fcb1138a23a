// The materials and their textures, on the GPU.
#pragma once

#include <map>

#include "engine/gpu/pipeline.h"
#include "engine/gpu/texture.h"
#include "engine/scene/scene.h"

namespace mirrorbox {

class Materials {
public:
    /// A material's record, then its maps.
    using Descriptors = std::array<gpu::Descriptor, 1 + mapCount>;

    Materials(gpu::Device& device, const Scene& scene);

    /// For each material, the feature bits of shaders/lib/interface.glsl.
    const std::vector<int>& features() const { return features_; }
    const Descriptors& descriptors(int material) const { return descriptors_[material]; }

private:
    gpu::Descriptor describe(gpu::Device& device, const Scene& scene, const TextureMap& map, bool srgb);

    gpu::Buffer records_;
    std::map<std::pair<int, bool>, gpu::Texture> textures_;  ///< By image, and whether it is read as sRGB.
    std::map<Sampler, vk::raii::Sampler> samplers_;
    std::vector<int> features_;
    std::vector<Descriptors> descriptors_;
};

}  // namespace mirrorbox
