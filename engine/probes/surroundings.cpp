#include "engine/probes/surroundings.h"

#include "engine/probes/sampling.h"

namespace mirrorbox {

Surroundings lookAround(const Rays& rays, vec3 point, int directions, RayFilter filter) {
    Surroundings around;
    RayFilter fronts = filter;
    fronts.backFaces = false;
    const float part = 1 / static_cast<float>(directions);
    std::vector<float> distances(directions, infinity);
    for (int i = 0; i < directions; ++i) {
        const Ray ray{point, spreadDirection(i, directions)};
        const std::optional<Hit> hit = rays.trace(ray, infinity, filter);
        if (!hit) {
            around.open += part;
            continue;
        }
        distances[i] = hit->distance;
        around.nearest = std::min(around.nearest, hit->distance);
        // CAD tools write each face twice, back to back, so a back only counts where no front lies with it. A solid
        // that stands on a floor or against a wall loses that side, which leaves enough.
        if (hit->backFace && !rays.scene().materials[hit->material].doubleSided &&
            rays.distance(ray, hit->distance + 2 * rays.epsilon(), fronts) == infinity) {
            around.backs += part;
        }
    }
    around.typical = quantile(std::move(distances), 0.5f);
    return around;
}

bool inSight(const Rays& rays, vec3 from, vec3 to, const RayFilter& filter) {
    const float length = glm::distance(from, to);
    const float reach = 0.999f * length - 4 * rays.epsilon();
    return reach <= 0 || rays.distance({from, (to - from) / length}, reach, filter) == infinity;
}

float partInSight(const Rays& rays, vec3 from, const TurnedBox& box, int points, const RayFilter& filter) {
    int seen = 0;
    for (int i = 0; i < points; ++i) seen += inSight(rays, from, box.at(spreadInCube(i)), filter) ? 1 : 0;
    return static_cast<float>(seen) / static_cast<float>(points);
}

bool shutIn(const Rays& rays, vec3 point, const TurnedBox* room, const RayFilter& filter) {
    constexpr int directions = 256;
    constexpr int chinks = directions / 32;
    const float far = room == nullptr ? infinity : std::max(0.5f * room->size.y, 0.15f * largest(room->size));
    int escaped = 0;
    for (int i = 0; i < directions && escaped <= chinks; ++i) {
        // The stride spreads the first few rays over the sphere, so that a point in the open is settled at once.
        const Ray ray{point, spreadDirection(i * 97 % directions, directions)};
        escaped += rays.distance(ray, far, filter) == infinity ? 1 : 0;
    }
    return escaped <= chinks && (room == nullptr || partInSight(rays, point, *room, 200, filter) < 0.04f);
}

}  // namespace mirrorbox
