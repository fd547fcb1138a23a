// Finds what a viewpoint can see, on the CPU.
#pragma once

#include <functional>

#include "engine/render/geometry.h"
#include "engine/render/viewpoint.h"

namespace mirrorbox {

struct Draw {
    int material = 0;
    bool mirrored = false;
    uint32_t firstIndex = 0;
    uint32_t indexCount = 0;
    int32_t firstVertex = 0;
    uint32_t firstInstance = 0;
    uint32_t instanceCount = 1;
};

struct DrawList {
    std::vector<Draw> opaque;      ///< By material.
    std::vector<Draw> nearFirst;   ///< The same, for a depth pass.
    std::vector<Draw> seeThrough;  ///< From far to near.
    std::vector<Draw> dense;       ///< Those of them that are nearly opaque.
    Bounds seen;                   ///< Holds every surface that may show.
    bool skyHidden = false;
};

struct CullOptions {
    std::function<bool(const PlacedInstance&)> skip;  ///< May be empty.
    bool backFacesDrawn = false;
    float range = infinity;
    /// With fewer triangles than this in the frustum, looking for hidden ones would cost more than drawing them.
    size_t occlusionFrom = 0;
};

/// Leaves out what is outside the frustum, and what large triangles hide at the viewpoint's own resolution.
DrawList cull(const Geometry& geometry, const Viewpoint& viewpoint, const CullOptions& options = {});

}  // namespace mirrorbox
