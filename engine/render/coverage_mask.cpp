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
    const mat3 xyw = glm::transpose(corners);
    glm::ivec4 box(0, 0, size_ - 1);
    if (smallest(xyw[2]) > 0) {
        const vec3 x = xyw[0] / xyw[2];
        const vec3 y = xyw[1] / xyw[2];
        box = pixelsAround({smallest(x), smallest(y)}, {largest(x), largest(y)});
    }
    // Most triangles lie behind nearer ones, in whole or in part.
    while (box.y <= box.w && coversRow(box.y, box.x, box.z)) ++box.y;
    while (box.y <= box.w && coversRow(box.w, box.x, box.z)) --box.w;

    const glm::dmat3 v(corners);
    const double volume = glm::determinant(v);
    if (volume == 0 || box.y > box.w) return;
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
    // A row has pixels only where each left edge is left of each right one, and of the image's.
    double top = box.y;
    double bottom = box.w;
    const auto keepWhere = [&](double slope, double start) {  // slope * y + start >= 0
        if (slope > 0) top = std::max(top, -start / slope - 1);
        if (slope < 0) bottom = std::min(bottom, -start / slope + 1);
    };
    for (int i = 0; i < 3; ++i) {
        isLeft[i] ? keepWhere(-slopes[i], size_.x - starts[i]) : keepWhere(slopes[i], starts[i] + 1);
        for (int j = 0; j < 3; ++j) {
            if (isLeft[i] && !isLeft[j]) keepWhere(slopes[j] - slopes[i], starts[j] - starts[i]);
        }
    }
    if (!(top <= bottom)) return;
    for (int y = static_cast<int>(top); y <= bottom; ++y) {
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

bool CoverageMask::coversRow(int y, int first, int last) const {
    const uint64_t* row = &words_[static_cast<size_t>(y) * wordsPerRow_];
    for (int word = first >> 6; word <= last >> 6; ++word) {
        if ((~row[word] & spanBits(word, first, last)) != 0) return false;
    }
    return true;
}

bool CoverageMask::covers(vec2 low, vec2 high) const {
    const glm::ivec4 box = pixelsAround(low, high);
    for (int y = box.y; y <= box.w; ++y) {
        if (!coversRow(y, box.x, box.z)) return false;
    }
    return true;
}

}  // namespace mirrorbox
