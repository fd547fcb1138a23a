#include "engine/render/coverage_mask.h"

#include <algorithm>

namespace mirrorbox {
namespace {

constexpr uint64_t allBits = ~uint64_t{0};

/// The bits of word `word` that lie from `first` to `last`.
uint64_t spanBits(int word, int first, int last) {
    return (word == first >> 6 ? allBits << (first & 63) : allBits) &
           (word == last >> 6 ? allBits >> (63 - (last & 63)) : allBits);
}

}  // namespace

CoverageMask::CoverageMask(ivec2 size)
    : size_(size), wordsPerRow_((size.x + 63) / 64), words_(static_cast<size_t>(wordsPerRow_) * size.y) {}

glm::ivec4 CoverageMask::pixelsAround(vec2 low, vec2 high) const {
    const vec2 half = vec2(size_) / 2.0f;
    return glm::clamp(vec4(low * half + half - 1.0f, high * half + half + 1.0f), vec4(0), vec4(size_, size_) - 1.0f);
}

// Homogeneous edge functions need no clipping (Olano and Greer 1997).
void CoverageMask::add(const mat3& corners) {
    const glm::dmat3 v(corners);
    const double volume = glm::determinant(v);
    if (volume == 0) return;
    // Each edge bounds a row's span on one side, at x = slope * y + start in pixels.
    double slopes[3];
    double starts[3];
    bool isLeft[3];
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 edge = glm::cross(v[(i + 1) % 3], v[(i + 2) % 3]) * (volume > 0 ? 1.0 : -1.0);
        const double perX = 2 * edge.x / size_.x;
        const double perY = 2 * edge.y / size_.y;
        const double atFirstPixel = edge.z - edge.x - edge.y + (perX + perY) / 2;
        // A hair of overlap keeps neighbouring triangles from leaving a crack.
        const double slack = 0.01 * (std::abs(perX) + std::abs(perY));
        const double divisor = perX == 0 ? 1e-100 : perX;
        slopes[i] = -perY / divisor;
        starts[i] = -(atFirstPixel + slack) / divisor;
        isLeft[i] = divisor > 0;
    }
    const vec3 heights = glm::transpose(corners)[1] / glm::transpose(corners)[2];
    const bool inFront = smallest(glm::transpose(corners)[2]) > 0;
    const glm::ivec4 rows =
        inFront ? pixelsAround({0, smallest(heights)}, {0, largest(heights)}) : glm::ivec4(0, 0, 0, size_.y - 1);
    for (int y = rows.y; y <= rows.w; ++y) {
        double left = -0.5;
        double right = size_.x - 0.5;
        for (int i = 0; i < 3; ++i) {
            const double x = slopes[i] * y + starts[i];
            left = isLeft[i] ? std::max(left, x) : left;
            right = isLeft[i] ? right : std::min(right, x);
        }
        if (!(left <= right)) continue;
        const int first = static_cast<int>(left + 1);
        const int last = static_cast<int>(right + 1) - 1;
        if (first > last) continue;
        uint64_t* row = &words_[static_cast<size_t>(y) * wordsPerRow_];
        for (int word = first >> 6; word <= last >> 6; ++word) row[word] |= spanBits(word, first, last);
    }
}

bool CoverageMask::covers(vec2 low, vec2 high) const {
    const glm::ivec4 box = pixelsAround(low, high);
    for (int word = box.x >> 6; word <= box.z >> 6; ++word) {
        const uint64_t bits = spanBits(word, box.x, box.z);
        for (int y = box.y; y <= box.w; ++y) {
            if ((words_[static_cast<size_t>(y) * wordsPerRow_ + word] & bits) != bits) return false;
        }
    }
    return true;
}

}  // namespace mirrorbox
