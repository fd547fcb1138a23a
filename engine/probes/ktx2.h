#pragma once

#include <span>
#include <string>

#include "engine/probes/baked_probe.h"

namespace mirrorbox {

/// A KTX 2.0 cube map in RGBA16F. Each mip is half the size of the one before. Radiance past 65,504 is clamped.
std::string ktx2Cube(std::span<const CubeMip> mips);

}  // namespace mirrorbox
