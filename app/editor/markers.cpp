#include "app/editor/markers.h"

#include <algorithm>

#include "engine/render/frame.h"

namespace mirrorbox {

bool hiddenFrom(const Viewport& viewport, const Rays& rays, vec3 point) {
    const vec3 sight = viewport.sightTo(point);
    const float distance = glm::dot(point - viewport.camera.position, sight);
    const float clear = distance - 6 * viewport.uiScale * viewport.pixelLength(point);
    return clear > 0 && rays.distance({point - distance * sight, sight}, clear, {.backFaces = false}) < clear;
}

std::vector<Marker> layOutMarkers(std::span<const Probe> probes, const Viewport& viewport, const Rays& rays) {
    std::vector<Marker> markers;
    for (int i = 0; i < std::ssize(probes); ++i) {
        const std::optional<vec2> pixel = viewport.project(probes[i].capture);
        if (!pixel || *pixel != glm::clamp(*pixel, vec2(0), viewport.size)) continue;
        const vec3 capture = probes[i].capture;
        const float ball = chromeBallRadius(probes[i].size, capture, viewport.camera) / viewport.pixelLength(capture);
        markers.push_back({i, *pixel, glm::max(ball, 7 * viewport.uiScale), hiddenFrom(viewport, rays, capture)});
    }
    std::ranges::stable_sort(markers, {}, [&](const Marker& marker) {
        return glm::distance(probes[marker.probe].capture, viewport.camera.position);
    });
    int hiddenLeft = viewport.camera.orthographic() ? static_cast<int>(markers.size()) : 12;
    std::erase_if(markers, [&](const Marker& marker) { return marker.hidden && hiddenLeft-- <= 0; });
    return markers;
}

int pickMarker(std::span<const Marker> markers, vec2 pixel, const Viewport& viewport, int active) {
    std::vector<int> under;
    for (const Marker& marker : markers) {
        const float reach = (marker.hidden ? 0 : marker.radius) + 8 * viewport.uiScale;
        if (glm::distance(marker.pixel, pixel) < reach) under.push_back(marker.probe);
    }
    if (under.empty()) return -1;
    const auto current = std::ranges::find(under, active);
    return current == under.end() || current + 1 == under.end() ? under.front() : *(current + 1);
}

int pickEdge(std::span<const Probe> probes, vec2 pixel, const Viewport& viewport) {
    float nearest = 5 * viewport.uiScale;
    int picked = -1;
    for (int i = 0; i < std::ssize(probes); ++i) {
        for (const auto& edge : boxEdges(probes[i])) {
            const std::optional<Segment> segment = viewport.project(edge[0], edge[1]);
            if (!segment || segment->distanceTo(pixel) >= nearest) continue;
            nearest = segment->distanceTo(pixel);
            picked = i;
        }
    }
    return picked;
}

}  // namespace mirrorbox
