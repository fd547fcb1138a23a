#include "engine/probes/default_light.h"

#include "engine/probes/finish.h"
#include "engine/probes/sampling.h"
#include "engine/probes/surroundings.h"

namespace mirrorbox {
namespace {

constexpr float wantedIrradiance = 2.2f;
constexpr float defaultAmbient = 0.03f;
const vec3 warmWhite{1, 0.94f, 0.85f};

/// A lamp for one part of a room, unless that part has light already or does not respond to any.
std::optional<Lamp> lampFor(const Rays& rays, const TurnedBox& cell, vec3 reachable) {
    // Well below the ceiling, which would otherwise have a burnt-out spot.
    const vec3 position = openPlaceNear(rays, cell, cell.at({0, 0.12f, 0}), reachable);
    const float farthest = glm::length(glm::abs(cell.toLocal(position)) + cell.size / 2.0f);

    constexpr int directions = 256;
    std::vector<float> falloffs;
    float glow = 0;
    int selfLit = 0;
    for (int i = 0; i < directions; ++i) {
        const Ray ray{position, spreadDirection(i, directions)};
        const std::optional<Hit> hit = rays.trace(ray, farthest, drawnSurfaces);
        if (!hit) continue;
        const Finish finish = finishAt(rays.scene(), *hit);
        glow += finish.glow / directions;
        selfLit += finish.unlit || finish.glow > 0.02f ? 1 : 0;
        falloffs.push_back(hit->distance * hit->distance / std::max(-glm::dot(hit->faceNormal, ray.direction), 0.2f));
    }
    if (falloffs.empty() || glow > 0.25f || 2 * selfLit > static_cast<int>(falloffs.size())) return std::nullopt;

    // glTF's range fades the light by 1 - (d / range)^4, which leaves the farthest corner about half.
    const vec3 numbers{wantedIrradiance * quantile(falloffs, 0.5f), 1.2f * farthest, 0};
    return Lamp{.position = rounded(position, smallest(cell.size)),
                .intensity = rounded(numbers, 10 * numbers.x).x,
                .range = rounded(numbers, 10 * numbers.y).y,
                .color = warmWhite};
}

}  // namespace

void addDefaultLight(const Survey& survey, ProbeDocument& document) {
    const Rays& rays = *survey.rays;
    if (!rays.scene().lights.empty()) return;
    for (const Room& room : survey.rooms) {
        if (!room.roofed() || !room.enclosed() || room.sky > 0.25f) continue;
        // One lamp lights evenly about as far as the room is tall, so long rooms and wide halls get several.
        const vec3 cells = glm::clamp(glm::round(room.box.size / (2.2f * room.height())), 1.0f, 6.0f);
        for (int x = 0; x < static_cast<int>(cells.x); ++x) {
            for (int z = 0; z < static_cast<int>(cells.z); ++z) {
                const TurnedBox cell{room.box.at((vec3(x, 0, z) + 0.5f) / cells - 0.5f), room.box.size / cells,
                                     room.box.rotation};
                const auto lit = [&](const Lamp& lamp) {
                    return cell.contains(lamp.position) && inSight(rays, lamp.position, room.middle);
                };
                if (std::any_of(document.lamps.begin(), document.lamps.end(), lit)) continue;
                const std::optional<Lamp> lamp = lampFor(rays, cell, room.middle);
                if (lamp && cell.contains(lamp->position) && document.lamps.size() < limits::probes) {
                    document.lamps.push_back(*lamp);
                }
            }
        }
    }
    if (!document.lamps.empty()) document.ambient = defaultAmbient;
}

}  // namespace mirrorbox
