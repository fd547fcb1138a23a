// A probe's light as read back from the GPU.
#pragma once

#include <array>
#include <vector>

#include "engine/core/image.h"

namespace mirrorbox {

struct CubeMip {
    float roughness = 0;                 ///< Perceptual.
    std::array<RadianceImage, 6> faces;  ///< +X -X +Y -Y +Z -Z, oriented as Vulkan and KTX2 define.
};

struct BakedProbe {
    std::vector<CubeMip> mips;  ///< Largest first.
};

}  // namespace mirrorbox
