// What to draw in one frame.
#pragma once

#include <optional>

#include "engine/core/image.h"
#include "engine/probes/shading.h"
#include "engine/scene/camera.h"

namespace mirrorbox {

struct Look {
    Shading shading;
    View view = View::shaded;

    auto operator<=>(const Look&) const = default;
};

/// Shows another look to the left of a vertical line.
struct Split {
    Look left;
    float position = 0.5f;  ///< A fraction of the width.

    bool operator==(const Split&) const = default;
};

/// Of the chrome ball at the capture point of a box of that size. A near one shrinks, so as not to hide the scene.
inline float chromeBallRadius(vec3 boxSize, vec3 capture, const Camera& camera) {
    const float halfView =
        camera.orthographic() ? camera.halfHeight : glm::distance(capture, camera.position) * glm::tan(camera.yfov / 2);
    return glm::min(0.06f * smallest(boxSize), 0.06f * halfView);
}

struct Frame {
    Camera camera;
    ivec2 size{1280, 720};
    int msaa = 4;  ///< 1 or 4.
    Look look;
    std::optional<Split> split;
    float exposure = 0;    ///< Stops, on top of the automatic exposure.
    float adaptation = 1;  ///< How far the automatic exposure moves to this frame's own: 0 holds it, 1 jumps.
    int solo = -1;         ///< Shade with this probe alone.
    bool chromeBalls = false;
    /// Stretched over the picture wherever the view is `error`, by its alpha. In display colours.
    const ByteImage* errorMap = nullptr;

    bool operator==(const Frame&) const = default;
};

}  // namespace mirrorbox
