// One occlusion map for all of a scene's floors, walls and ceilings. It darkens creases finer than probes can.
#pragma once

#include "engine/scene/scene.h"

namespace mirrorbox::demos {

/// A rectangle of a plane, and its place in the map.
struct Chart {
    mat4 worldFromPlane{1};
    vec2 low{0};
    vec2 high{0};
    ivec2 corner{0};

    vec2 texelOf(vec2 point) const;
};

/// Sets each chart's `corner`, and returns the size of the map.
ivec2 packCharts(std::vector<Chart>& charts);

ByteImage bakeOcclusion(const Scene& scene, const std::vector<Chart>& charts, ivec2 size);

}  // namespace mirrorbox::demos
