#pragma once

#include "engine/gpu/texture.h"

namespace mirrorbox {

/// What GGX reflects of even light, as the factors of F0 and F90 (Karis 2013). The square root of NoV runs across, and
/// roughness down, from 0 at the first texel's centre to 1 at the last.
gpu::Texture makeSplitSum(gpu::Device& device);

}  // namespace mirrorbox
