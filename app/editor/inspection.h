#pragma once

#include "app/editor/level_stage.h"
#include "engine/probes/lookup.h"

namespace mirrorbox {

/// What a ray hits of the surfaces that are drawn.
inline constexpr RayFilter drawnSurfaces{.seeThrough = true, .backFaces = false};

/// Why a clicked surface point reflects what it does.
class Inspection {
public:
    Inspection(const Ray& sight, const Hit& hit, const Scene& scene);

    /// Works the answer out again if the probes or the shading have changed.
    void update(LevelStage& stage, Shading shading);

    vec3 point{0};
    vec3 normal{0};
    vec3 reflected{0};
    std::string object;
    std::optional<vec3> trueHit;  ///< Where the reflected ray really ends.
    Coverage coverage;
    std::vector<Tap> taps;

private:
    std::tuple<uint64_t, const Rays*, Shading> answered_;
};

}  // namespace mirrorbox
