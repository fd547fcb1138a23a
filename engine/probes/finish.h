#pragma once

#include "engine/scene/rays.h"

namespace mirrorbox {

/// What a material comes to at one point, textures included, as brightness alone.
struct Finish {
    float f0 = 0;   ///< Specular reflectance, seen head on.
    float f90 = 0;  ///< And at a grazing angle.
    float roughness = 1;
    float glow = 0;  ///< The radiance that it has in the dark.
    bool unlit = false;

    /// Schlick's approximation, with less of a rise on rough surfaces.
    float reflectance(float cosine) const {
        return f0 + std::max(f90 * (1 - roughness) - f0, 0.0f) * std::pow(1 - cosine, 5.0f);
    }
};

Finish finishAt(const Scene& scene, const Hit& hit);

}  // namespace mirrorbox
