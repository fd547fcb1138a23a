#pragma once

#include "engine/core/math.h"

namespace mirrorbox {

/// Scales, then rotates, then translates.
struct Transform {
    vec3 translation{0};
    quat rotation = noRotation;
    vec3 scale{1};

    mat4 matrix() const;
};

/// Takes an affine matrix apart, dropping any shear. The Z axis keeps its direction, as cameras and lights look along
/// it, and a mirroring goes into the X scale.
Transform decompose(const mat4& matrix);

/// A unit quaternion from glTF's x y z w. All zeros give no rotation.
quat rotationOf(vec4 xyzw);

/// Turns by `degrees` about +Y, then moves to `position`.
mat4 placed(vec3 position, float degrees = 0);

}  // namespace mirrorbox
