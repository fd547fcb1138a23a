#pragma once

#include <optional>

#include "engine/core/files.h"
#include "engine/core/image.h"

namespace mirrorbox {

struct Sun {
    vec3 direction{0, 1, 0};  ///< Towards the sun.
    vec3 irradiance{0};       ///< On a surface that faces it.
    float angularRadius = 0.0047f;
};

/// The light from infinitely far away. A hard sun is in `sun` and not in `radiance`, so that it counts once.
struct Sky {
    RadianceImage radiance;  ///< Equirectangular.
    std::optional<Sun> sun;
};

/// Loads an equirectangular .hdr, .exr, .png or .jpg, and separates its sun if it has a hard one.
Sky loadSky(const Path& file);

/// A fair day. Degrees: the azimuth turns from +X towards +Z, and the elevation is above the horizon.
Sky builtInSky(float sunAzimuth, float sunElevation);

/// The direction that a point of an equirectangular image shows; (0, 0) is its top left.
vec3 equirectangularDirection(vec2 uv);

}  // namespace mirrorbox
