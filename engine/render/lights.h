// The lights on the GPU: their records, their grid, and their shadow maps, which are kept until something moves.
#pragma once

#include "engine/gpu/timer.h"
#include "engine/probes/cell_grid.h"
#include "engine/render/forward_pass.h"
#include "engine/render/light_source.h"

namespace mirrorbox {

class Lights {
public:
    explicit Lights(gpu::Device& device);

    /// Redraws the shadows of the lights that changed or that reach a `moved` space. Returns where the light changed.
    std::vector<Bounds> update(std::vector<LightSource> sources, std::span<const Bounds> moved,
                               const Geometry& geometry, ForwardPass& forward, gpu::Timer& timer);

    void describe(glsl::Environment& environment) const;
    void describe(Illumination& illumination) const;

private:
    struct Slot {
        LightSource source;
        int first = 0;  ///< Its first layer if directional, or else tile.
        Bounds lit;     ///< Holds every surface that it reaches.
        SunShadow sun;
    };
    struct ShadowMap {
        Viewpoint viewpoint;
        DrawList draws;
        int layer = 0;
        ivec2 corner{0};
    };

    void layOut(std::span<const LightSource> sources);
    std::vector<ShadowMap> planShadows(Slot& slot, const Geometry& geometry) const;
    void upload(float near);

    gpu::Device& device_;
    std::vector<Slot> slots_;
    int tile_ = 0;
    gpu::Texture atlas_;
    std::vector<vk::raii::ImageView> layers_;
    vk::raii::Sampler comparison_;
    gpu::Buffer records_;
    gpu::Buffer gridWords_;
    glsl::CellGrid grid_{};
    std::array<vec4, glsl::lightTexels> sun_{};
    int features_ = 0;
};

}  // namespace mirrorbox
