#include "engine/probes/fit.h"

#include "engine/probes/room.h"
#include "engine/probes/sampling.h"
#include "engine/probes/surroundings.h"

namespace mirrorbox {
namespace {

/// `point` if it is in the air, and otherwise the most open place just outside the solid that it is in.
vec3 outOfSolids(const Rays& rays, vec3 point) {
    if (!lookAround(rays, point).insideSolid()) return point;
    constexpr int directions = 48;
    vec3 best = point;
    float bestMerit = 0;
    for (int i = 0; i < directions; ++i) {
        const Ray ray{point, spreadDirection(i, directions)};
        const float exit = rays.distance(ray, infinity, solidSurfaces) + 4 * rays.epsilon();
        if (exit == infinity) continue;
        const float gap = rays.distance({ray.at(exit), ray.direction}, infinity, solidSurfaces);
        const vec3 place = ray.at(exit + std::min(gap / 2, exit));
        const Surroundings around = lookAround(rays, place, 16);
        // Indoors beats outdoors, and then the nearest way out wins.
        const float merit = (1.001f - around.open) * (1.001f - around.open) / exit;
        if (!around.insideSolid() && merit > bestMerit) std::tie(best, bestMerit) = std::pair(place, merit);
    }
    return best;
}

}  // namespace

vec3 rounded(vec3 point, float scale) {
    const double step = std::pow(10.0, std::floor(std::log10(scale / 1000.0)));
    return glm::round(glm::dvec3(point) / step) * step;
}

Probe probeFilling(const TurnedBox& box, vec3 capture) {
    const float scale = smallest(box.size);
    return {.center = rounded(box.center, scale),
            .size = rounded(box.size, scale),
            .rotation = box.rotation,
            .capture = rounded(capture, scale)};
}

Probe fitRoomAt(const Rays& rays, vec3 point) {
    const Room room = roomAround(rays, outOfSolids(rays, point));
    return probeFilling(room.box, room.middle);
}

std::optional<Probe> fitRoomUnder(const Rays& rays, const Ray& ray) {
    const std::optional<Hit> hit = rays.trace(ray, infinity, drawnSurfaces);
    if (!hit) return std::nullopt;
    // Step off the surface by part of the way to what else is near, which suits any unit.
    const Ray off{hit->position + 4 * rays.epsilon() * hit->faceNormal, hit->faceNormal};
    constexpr int directions = 64;
    std::vector<float> distances;
    for (int i = 0; i < directions; ++i) {
        const vec3 direction = spreadDirection(i, directions);
        if (glm::dot(direction, off.direction) <= 0) continue;
        const float distance = rays.distance({off.origin, direction}, infinity, solidSurfaces);
        if (distance < infinity) distances.push_back(distance);
    }
    const float near = distances.empty() ? 0.2f * largest(rays.bounds().size()) : quantile(distances, 0.5f);
    return fitRoomAt(rays, off.at(0.4f * std::min(near, rays.distance(off, infinity, solidSurfaces))));
}

Probe refit(const Rays& rays, Probe probe) {
    const vec3 start = outOfSolids(rays, probe.capture);
    const Probe fitted = fitRoomAt(rays, start);
    if (start != probe.capture) probe.capture = fitted.capture;
    probe.center = fitted.center;
    probe.size = fitted.size;
    probe.rotation = fitted.rotation;
    return probe;
}

}  // namespace mirrorbox
