#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/math.h"

namespace mirrorbox {

/// One bit a pixel: whether a triangle covers its centre.
class CoverageMask {
public:
    explicit CoverageMask(ivec2 size);

    /// The columns are the corners' clip-space x, y and w. They may lie behind the eye.
    void add(const mat3& corners);
    /// Whether every pixel in or beside a rectangle of normalised device coordinates is covered.
    bool covers(vec2 low, vec2 high) const;

private:
    /// Pixels, inclusive.
    glm::ivec4 pixelsAround(vec2 low, vec2 high) const;

    bool coversRow(int y, int first, int last) const;

    ivec2 size_;
    int wordsPerRow_;
    std::vector<uint64_t> words_;
};

}  // namespace mirrorbox
