// The structs and formulas that the host shares with the passes.
#pragma once

#include "engine/probes/shader_types.h"

namespace mirrorbox::glsl {

using glm::floatBitsToUint;
using glm::uintBitsToFloat;
using glm::uvec3;

// clang-format off
#include "shaders/lib/interface.glsl"
#include "shaders/lib/common.glsl"
// clang-format on

}  // namespace mirrorbox::glsl
