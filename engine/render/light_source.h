// Every light that shines, in world space, and the views from which its shadows are drawn.
#pragma once

#include "engine/probes/document.h"
#include "engine/render/geometry.h"
#include "engine/render/viewpoint.h"
#include "engine/scene/sky.h"

namespace mirrorbox {

struct LightSource {
    bool directional = false;
    vec3 position{0};
    vec3 direction{0, -1, 0};  ///< In which it shines.
    vec3 intensity{0};
    float range = infinity;
    float radius = 0;  ///< An angle, if it is directional.
    /// The cone's falloff is the square of cosine * scale + offset, clamped.
    float coneScale = 0;
    float coneOffset = 1;

    bool operator==(const LightSource&) const = default;
};

/// The sky's sun, the scene's lights and the document's lamps. Throws Error if there are too many.
std::vector<LightSource> gatherLights(const Geometry& geometry, const Pose& pose, std::span<const Lamp> lamps,
                                      const std::optional<Sun>& sun);

/// Two concentric shadow maps: a fine one over the detailed part of the scene, and a coarse one over all of it.
struct SunShadow {
    vec3 center{0};
    float fineHalfWidth = 1;
    float coarseHalfWidth = 1;
    float depthRange = 1;

    bool needsCoarse() const { return coarseHalfWidth > fineHalfWidth; }
    Viewpoint viewpoint(vec3 direction, bool coarse) const;
};

SunShadow fitSunShadow(const Geometry& geometry, vec3 direction);

}  // namespace mirrorbox
