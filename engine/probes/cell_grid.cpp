#include "engine/probes/cell_grid.h"

#include <cmath>
#include <utility>

namespace mirrorbox {
namespace {

constexpr float entriesPerCellBudget = 8;

Bounds finiteBounds(std::span<const Region> regions) {
    Bounds all;
    for (const Region& region : regions) {
        if (std::isfinite(region.reach)) all.add(region.bounds());
    }
    return all;
}

glsl::CellGrid gridOver(std::span<const Region> regions, int cellBudget) {
    const Bounds all = finiteBounds(regions);
    if (all.empty()) return {.origin = vec3(0), .cellsPerUnit = 0, .cells = ivec3(1)};
    const vec3 size = glm::max(all.size(), largest(all.size()) / 64);
    float overlap = 0;
    for (const Region& region : regions) {
        const vec3 part = std::isfinite(region.reach) ? region.bounds().size() / size : vec3(1);
        overlap += part.x * part.y * part.z;
    }
    const float cells = static_cast<float>(cellBudget) / glm::max(1.0f, overlap / entriesPerCellBudget);
    const float perUnit = std::cbrt(cells / size.x) / std::cbrt(size.y) / std::cbrt(size.z);
    // The outermost cells stand for all of the space beyond, so they lie outside every region.
    return {.origin = all.low - 1 / perUnit, .cellsPerUnit = perUnit, .cells = ivec3(all.size() * perUnit) + 3};
}

template <typename Visit>
void forEachCell(const glsl::CellGrid& grid, const Region& region, Visit visit) {
    const bool everywhere = !std::isfinite(region.reach);
    const auto cellOf = [&](vec3 point) {
        return ivec3(glm::clamp((point - grid.origin) * grid.cellsPerUnit, vec3(0), vec3(grid.cells - 1)));
    };
    const ivec3 low = everywhere ? ivec3(0) : cellOf(region.bounds().low);
    const ivec3 high = everywhere ? grid.cells - 1 : cellOf(region.bounds().high);
    const mat3 boxFromCell = glm::transpose(region.axes) / glm::max(grid.cellsPerUnit, 1e-30f);
    const vec3 halfSize =
        region.halfSize + 0.501f * (glm::abs(boxFromCell[0]) + glm::abs(boxFromCell[1]) + glm::abs(boxFromCell[2]));
    const vec3 center = (region.center - grid.origin) * grid.cellsPerUnit - 0.5f;
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            vec3 local = boxFromCell * (vec3(low.x, y, z) - center);
            for (int x = low.x; x <= high.x; ++x, local += boxFromCell[0]) {
                const vec3 outside = glm::max(glm::abs(local) - halfSize, 0.0f);
                if (everywhere || glm::dot(outside, outside) <= region.reach * region.reach) {
                    visit((z * grid.cells.y + y) * grid.cells.x + x);
                }
            }
        }
    }
}

}  // namespace

Bounds Region::bounds() const {
    const Bounds box = Bounds{-halfSize, halfSize}.transformed(mat4(axes));
    return {center + box.low - reach, center + box.high + reach};
}

CellLists listByCell(std::span<const Region> regions, int cellBudget) {
    CellLists lists{.grid = gridOver(regions, cellBudget)};
    const auto cellCount = static_cast<uint32_t>(lists.grid.cells.x * lists.grid.cells.y * lists.grid.cells.z);
    std::vector<uint32_t>& words = lists.words;
    words.assign(cellCount, 0);
    std::vector<uint32_t> entries;  // Each is a cell and a region, packed as a word is.
    for (uint32_t i = 0; i < regions.size(); ++i) {
        forEachCell(lists.grid, regions[i], [&](int cell) {
            ++words[cell];
            entries.push_back(static_cast<uint32_t>(cell) << glsl::cellCountBits | i);
        });
    }
    uint32_t next = cellCount;
    for (uint32_t& word : words) next += std::exchange(word, next << glsl::cellCountBits);
    words.resize(next + 1);  // An empty list's first entry may be read, though it is never used.
    for (const uint32_t entry : entries) {
        uint32_t& word = words[entry >> glsl::cellCountBits];
        const uint32_t region = entry & glsl::cellCountMask;
        words[(word >> glsl::cellCountBits) + (word & glsl::cellCountMask)] =
            regions[region].twinsAfter << glsl::cellCountBits | region;
        ++word;
    }
    return lists;
}

}  // namespace mirrorbox
