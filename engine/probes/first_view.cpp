// Chooses the first view by trying many and scoring each from a coarse grid of rays.
#include <tbb/parallel_for.h>

#include <map>

#include "engine/probes/level.h"
#include "engine/probes/sampling.h"
#include "engine/probes/surroundings.h"

namespace mirrorbox {
namespace {

constexpr float aspect = 16.0f / 9;
constexpr ivec2 grid{24, 14};

struct Glimpse {
    float variety = 0;  ///< The entropy, in bits, of the picture's surfaces: a blank wall has none.
    float depth = 0;    ///< The mean distance, over `scale`.
    float blocked = 0;  ///< The part that something right in front of the camera takes up.
    float empty = 0;    ///< The part that is sky, or an undrawn back.
};

Glimpse glimpse(const Rays& rays, const Camera& camera, float scale) {
    constexpr float part = 1.0f / (grid.x * grid.y);
    Glimpse seen;
    std::map<std::array<int, 4>, float> surfaces;
    for (int y = 0; y < grid.y; ++y) {
        for (int x = 0; x < grid.x; ++x) {
            const auto hit = rays.trace(camera.rayThrough((vec2(x, y) + 0.5f) / vec2(grid), aspect), infinity,
                                        {.seeThrough = true, .backFaces = false});
            if (!hit) {
                seen.empty += part;
                continue;
            }
            const ivec3 facing(glm::round(hit->faceNormal));
            surfaces[{hit->instance, facing.x, facing.y, facing.z}] += part;
            seen.depth += part * std::min(hit->distance / scale, 3.0f);
            seen.blocked += part * std::max(0.0f, 1 - hit->distance / (0.55f * scale));
        }
    }
    for (const auto& [surface, share] : surfaces) seen.variety -= share * std::log2(share);
    return seen;
}

template <typename Merit>
Camera bestOf(const std::vector<Camera>& cameras, const Merit& merit) {
    std::vector<float> merits(cameras.size());
    tbb::parallel_for(size_t{0}, cameras.size(), [&](size_t i) { merits[i] = merit(cameras[i]); });
    return cameras[std::max_element(merits.begin(), merits.end()) - merits.begin()];
}

/// As a photographer of interiors would: from near a wall, across the room, nearly level, with a wide lens.
void addViewsAcross(const Rays& rays, const Room& room, float eyeHeight, std::vector<Camera>& cameras) {
    const float eye = eyeHeight / room.height() - 0.5f;
    for (const float x : {-0.43f, -0.22f, 0.0f, 0.22f, 0.43f}) {
        for (const float z : {-0.43f, -0.22f, 0.0f, 0.22f, 0.43f}) {
            if (x == 0 && z == 0) continue;
            const vec3 from = room.box.at({x, eye, z});
            const Surroundings around = lookAround(rays, from, 16);
            if (around.backs > 0.2f || (room.roofed() && around.open > 0.4f)) continue;
            const vec3 across = glm::normalize(room.box.at({0, eye, 0}) - from);
            for (const float turn : {0.0f, -0.35f, 0.35f}) {
                const vec3 ahead = glm::angleAxis(turn, vec3(0, 1, 0)) * across - vec3(0, 0.16f, 0);
                cameras.push_back(lookAt(from, from + eyeHeight * ahead, eyeHeight / 30));
            }
        }
    }
}

Camera viewInside(const Rays& rays, const std::vector<Room>& rooms) {
    const Room& main = rooms.front();
    const float storey = std::min(main.height(), 1.3f * rooms.back().height());
    std::vector<Camera> cameras{lookAt(main.middle, main.box.at({0.5f, -0.2f, 0.5f}), storey / 60)};
    for (const Room& room : std::span(rooms).first(std::min<size_t>(rooms.size(), 3))) {
        if (room.box.floorArea() < 0.4f * main.box.floorArea()) continue;
        addViewsAcross(rays, room, 0.55f * std::min(storey, room.height()), cameras);
        // In a room as tall as it is wide, what there is to see is far below the middle.
        if (storey > 0.7f * std::sqrt(room.box.floorArea())) addViewsAcross(rays, room, 0.28f * room.height(), cameras);
    }
    for (Camera& camera : cameras) camera.yfov = 1;
    const float scale = std::min(storey, 0.7f * std::sqrt(main.box.floorArea()));
    return bestOf(cameras, [&](const Camera& camera) {
        const Glimpse seen = glimpse(rays, camera, scale);
        return seen.variety + seen.depth - 12 * seen.blocked - 2 * seen.empty;
    });
}

/// From as near as shows all of `bounds`.
Camera framing(const Bounds& bounds, vec3 back) {
    const float span = glm::length(bounds.size());
    Camera camera = lookAt(bounds.center() + span * back, bounds.center(), span / 200);
    camera.yfov = 0.7f;
    const TurnedBox box{bounds.center(), bounds.size()};
    const vec2 slope = 0.9f * std::tan(camera.yfov / 2) * vec2(4.0f / 3, 1);
    float distance = 0;
    for (int i = 0; i < 8; ++i) {
        const vec3 corner = glm::conjugate(camera.rotation) * (box.corner(i) - box.center);
        distance =
            std::max({distance, corner.z + std::abs(corner.x) / slope.x, corner.z + std::abs(corner.y) / slope.y});
    }
    camera.position = box.center + (distance + camera.near) * back;
    return camera;
}

/// From the front, which in glTF is +Z, unless another side shows much more.
Camera viewOutside(const Rays& rays) {
    Bounds bounds = subjectBounds(rays);
    // Something on a ground plane is shown with its reflection.
    if (bounds != rays.bounds())
        bounds.add(vec3(bounds.center().x, 2 * rays.bounds().low.y - bounds.center().y, bounds.center().z));
    const vec3 size = bounds.size();
    const bool flat = size.y < 0.1f * std::min(size.x, size.z);
    const bool sheet = size.z < 0.25f * std::min(size.x, size.y);
    std::vector<Camera> cameras;
    for (const float quarter : {0.0f, 1.0f, 2.0f, 3.0f}) {
        const float azimuth = pi / 2 * (quarter + 1) - (sheet ? 0.15f : 0.55f);
        cameras.push_back(framing(bounds, SeededRandom::onSphere(flat ? 0.7f : sheet ? 0.12f : 0.36f, azimuth)));
    }
    return bestOf(cameras, [&](const Camera& camera) {
        return (glimpse(rays, camera, 1).variety + 0.01f) * (camera == cameras.front() ? 1.3f : 1);
    });
}

}  // namespace

Camera firstView(Level& level) {
    if (!level.scene->cameras.empty()) return worldCamera(level.scene->cameras.front(), restPose(*level.scene));
    const Survey& survey = *level.survey();
    const Rays& rays = *survey.rays;
    if (survey.rooms.empty()) return viewOutside(rays);
    // Open bays in some larger object are better seen from in front.
    const Room& main = survey.rooms.front();
    const vec3 subject = subjectBounds(rays).size();
    const bool interior =
        main.enclosed() && (main.walls() == 4 || main.roofed() || main.box.floorArea() > 0.5f * subject.x * subject.z);
    return interior ? viewInside(rays, survey.rooms) : viewOutside(rays);
}

}  // namespace mirrorbox
