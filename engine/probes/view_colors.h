// The display (sRGB) colours of the diagnostic views, for the picture and its legend alike.
#pragma once

#include "engine/core/math.h"

namespace mirrorbox {

inline const vec3 tierProbeColor{0.30f, 0.75f, 0.40f};
inline const vec3 tierFadeColor{0.98f, 0.78f, 0.25f};
inline const vec3 tierSkyColor{0.28f, 0.52f, 0.95f};  ///< Also the sky's share in the `probes` view.
inline const vec3 tierNearestColor{0.92f, 0.25f, 0.25f};

/// For 0, 1, 2, 3, and 4 or more probes.
inline const vec3 overlapColors[5] = {
    {0.22f, 0.24f, 0.30f}, {0.25f, 0.55f, 0.90f}, {0.30f, 0.78f, 0.45f}, {0.98f, 0.78f, 0.25f}, {0.92f, 0.25f, 0.25f}};

/// Hues step by the golden ratio, so that neighbours in the list differ.
inline vec3 probeColor(int index) {
    const float hue = glm::fract(0.08f + static_cast<float>(index) * 0.618034f);
    return 0.64f + 0.34f * glm::cos(2 * pi * (hue - vec3(0, 1, 2) / 3.0f));
}

}  // namespace mirrorbox
