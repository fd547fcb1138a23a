#include "app/editor/snap.h"

#include <algorithm>
#include <cmath>

namespace mirrorbox {
namespace {

constexpr RayFilter withGlass{.seeThrough = true};

/// The value that most others agree with, if at least two do.
std::optional<float> commonest(const std::vector<float>& values, float tolerance) {
    std::optional<float> best;
    ptrdiff_t mostVotes = 1;
    for (const float value : values) {
        const auto votes = std::count_if(values.begin(), values.end(),
                                         [&](float other) { return std::abs(other - value) <= tolerance; });
        if (votes > mostVotes) {
            mostVotes = votes;
            best = value;
        }
    }
    return best;
}

}  // namespace

float offsetToGrid(vec3 point, vec3 direction, float step) {
    return step > 0 ? -std::remainder(glm::dot(point, direction), step) : 0;
}

std::optional<float> offsetToSurface(const Rays& rays, const Probe& probe, Face face, float reach) {
    const vec3 normal = faceNormal(probe, face);
    std::vector<float> offsets;
    for (int u = -3; u <= 3; ++u) {
        for (int v = -3; v <= 3; ++v) {
            const vec3 point = facePoint(probe, face, vec2(u, v) / 3.5f);
            const auto hit = rays.trace({point - reach * normal, normal}, 2 * reach, withGlass);
            if (hit && glm::dot(hit->faceNormal, normal) < -0.99f) offsets.push_back(hit->distance - reach);
        }
    }
    return commonest(offsets, reach / 20);
}

std::optional<float> turnToWalls(const Rays& rays, const Probe& probe, float reach) {
    constexpr int count = 48;
    const vec3 side = boxAxis(probe, 0);
    std::vector<float> turns;
    for (int i = 0; i < count; ++i) {
        const float angle = 2 * pi * static_cast<float>(i) / count;
        const auto hit = rays.trace({probe.capture, {std::cos(angle), 0, std::sin(angle)}}, infinity, withGlass);
        if (!hit || std::abs(hit->faceNormal.y) > 0.1f) continue;
        const float turn = std::atan2(glm::cross(side, hit->faceNormal).y, glm::dot(side, hit->faceNormal));
        const float nearest = std::remainder(turn, pi / 2);
        if (std::abs(nearest) <= reach) turns.push_back(nearest);
    }
    return commonest(turns, reach / 20);
}

}  // namespace mirrorbox
