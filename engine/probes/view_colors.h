// The colours of the diagnostic views, for their legends.
#pragma once

#include "engine/probes/shader_types.h"

namespace mirrorbox {

using glm::cos;
#include "shaders/lib/view_colors.glsl"

}  // namespace mirrorbox
