#pragma once

#include <vector>

#include "engine/core/math.h"

namespace mirrorbox {

/// What prefilter.comp reads for one mip: directions about +Z whose lengths sum to 1, each with the source mip whose
/// texels are as large as its part of the lobe. `count` is a multiple of 3.
std::vector<vec4> ggxSamples(float roughness, int count, int sourceSize);

}  // namespace mirrorbox
