// Culling for probes and lights alike, in the form that shaders/probe/culling.glsl reads.
#pragma once

#include <span>
#include <vector>

#include "engine/probes/shader_types.h"

namespace mirrorbox {

/// The points within `reach` of a box. With an infinite reach, that is every point.
struct Region {
    vec3 center{0};
    mat3 axes{1};
    vec3 halfSize{0};
    float reach = 0;
    uint32_t twinsAfter = 0;  ///< Goes into its entries.

    Bounds bounds() const;
    bool operator==(const Region&) const = default;
};

struct CellLists {
    glsl::CellGrid grid{};
    std::vector<uint32_t> words;
};

/// Lists for each cell, in rising order, the regions that may touch it. Of these there are at most 1023.
/// The grid has about `cellBudget` cells, and fewer where long lists would make it large.
CellLists listByCell(std::span<const Region> regions, int cellBudget);

}  // namespace mirrorbox
