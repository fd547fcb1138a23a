#pragma once

#include <array>

#include "engine/scene/pose.h"

namespace mirrorbox {

/// Where a level plane cuts a scene: the walls of a floor plan.
struct Section {
    std::vector<std::array<vec3, 2>> lines;
    Bounds bounds;  ///< Of all but stray objects.
};

/// Of a very detailed scene it keeps the longest lines.
Section sectionAt(const Scene& scene, const Pose& pose, float height);

}  // namespace mirrorbox
