#pragma once

#include <optional>
#include <vector>

#include "engine/scene/camera.h"

namespace mirrorbox {

/// In pixels.
struct Segment {
    vec2 from{0};
    vec2 to{0};

    float distanceTo(vec2 point) const;
};

/// Maps between the world and the picture's pixels, which count from its top left. An orthographic view shows what
/// is behind its near plane too, so that a plan has whole boxes.
struct Viewport {
    Camera camera;
    vec2 size{1280, 720};
    float uiScale = 1;  ///< Handles and tolerances grow by this.
    vec4 covered{0};    ///< How far panels reach in from the left, top, right and bottom.

    Ray rayAt(vec2 pixel) const { return camera.rayThrough(pixel / size, size.x / size.y); }
    /// Nothing for a point behind the camera. The pixel may lie outside the picture.
    std::optional<vec2> project(vec3 point) const;
    /// The part of a line that is in view.
    std::optional<Segment> project(vec3 from, vec3 to) const;
    /// The part of a convex polygon that is inside the picture by `inset`, which is ordered like `covered`.
    std::vector<vec3> clip(std::vector<vec3> polygon, vec4 inset = vec4(0)) const;
    /// How long one pixel is at that point.
    float pixelLength(vec3 point) const;
    /// The unit direction in which the camera sees that point.
    vec3 sightTo(vec3 point) const;
};

}  // namespace mirrorbox
