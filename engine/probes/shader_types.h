// The probe library's records as C++, and the GLSL names that its functions use.
#pragma once

#include "engine/core/math.h"

namespace mirrorbox::glsl {

using glm::bvec4;
using glm::ivec4;
using glm::uint;

using glm::abs;
using glm::clamp;
using glm::cross;
using glm::dot;
using glm::exp2;
using glm::floor;
using glm::inversesqrt;
using glm::length;
using glm::lessThan;
using glm::log2;
using glm::max;
using glm::min;
using glm::mix;
using glm::normalize;
using glm::pow;
using glm::smoothstep;
using glm::sqrt;
using glm::step;

#include "shaders/probe/records.glsl"

}  // namespace mirrorbox::glsl
