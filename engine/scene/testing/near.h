#pragma once

#include <gmock/gmock.h>

#include <glm/gtx/io.hpp>

#include "engine/core/math.h"

namespace mirrorbox {

/// Matches a vector within `tolerance` of `expected`.
MATCHER_P2(IsWithin, tolerance, expected, "") {
    return glm::distance(arg, expected) <= tolerance;
}

inline auto isNear(float x, float y, float z) {
    return IsWithin(1e-4f, vec3(x, y, z));
}

}  // namespace mirrorbox
