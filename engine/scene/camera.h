#pragma once

#include "engine/core/math.h"

namespace mirrorbox {

struct Ray {
    vec3 origin{0};
    vec3 direction{0, 0, -1};  ///< Unit length.

    vec3 at(float distance) const { return origin + distance * direction; }
};

/// Looks along its -Z with +Y up. The vertical extent is kept, and the image's shape sets the horizontal one.
struct Camera {
    vec3 position{0};
    quat rotation = noRotation;
    float yfov = 0.9f;     ///< Radians.
    float halfHeight = 0;  ///< Above 0, the camera is orthographic.
    float near = 0.05f;
    float far = infinity;  ///< Used only when orthographic.

    bool orthographic() const { return halfHeight > 0; }
    vec3 forward() const { return rotation * vec3(0, 0, -1); }
    /// Vulkan's clip space, +Y down, with depth reversed: 1 at the near plane and 0 far away.
    mat4 clipFromView(float aspect) const;
    /// `uv` runs from (0, 0) at the top left of the image to (1, 1).
    Ray rayThrough(vec2 uv, float aspect) const;

    bool operator==(const Camera&) const = default;
};

/// An upright camera. Looking straight up or down is fine.
Camera lookAt(vec3 from, vec3 to, float near);

}  // namespace mirrorbox
