#include "app/editor/handles.h"

#include <cmath>
#include <numeric>

namespace mirrorbox {
namespace {

using Kind = Handle::Kind;

constexpr float endOnCosine = 0.96f;
constexpr float edgeOnCosine = 0.25f;

/// The way that `direction` runs on screen at `point`.
vec2 screenDirection(const Viewport& viewport, vec3 point, vec3 direction) {
    const vec3 sight = viewport.sightTo(point);
    const vec3 forward = viewport.camera.forward();
    const vec3 across = direction - sight * glm::dot(direction, forward) / glm::dot(sight, forward);
    const vec3 view = glm::conjugate(viewport.camera.rotation) * across;
    return view.x == 0 && view.y == 0 ? vec2(0, -1) : glm::normalize(vec2(view.x, -view.y));
}

std::optional<Handle> handleAt(Kind kind, Face face, vec3 anchor, vec3 direction, const Viewport& viewport) {
    const std::optional<vec2> pixel = viewport.project(anchor);
    if (!pixel) return std::nullopt;
    Handle handle{kind, face, anchor, direction, *pixel};
    const float facing = glm::dot(direction, viewport.sightTo(anchor));
    handle.endOn = std::abs(facing) > endOnCosine;
    handle.pull = handle.endOn ? vec2(0, facing > 0 ? -1 : 1) : screenDirection(viewport, anchor, direction);
    return handle;
}

void outline(Handle& handle, const std::vector<vec3>& points, const Viewport& viewport) {
    for (size_t i = 1; i < points.size(); ++i) {
        if (const auto segment = viewport.project(points[i - 1], points[i])) handle.outline.push_back(*segment);
    }
}

std::vector<Handle> faceHandles(const Probe& box, const Viewport& viewport) {
    const vec4 inset = viewport.covered + 24 * viewport.uiScale;
    std::vector<Handle> handles;
    for (const Face face : boxFaces) {
        std::vector<vec3> seen = viewport.clip({facePoint(box, face)}, inset);
        if (seen.empty()) seen = viewport.clip(faceCorners(box, face), inset);
        if (seen.empty()) continue;
        const vec3 anchor = std::accumulate(seen.begin(), seen.end(), vec3(0)) / static_cast<float>(seen.size());
        const auto handle = handleAt(Kind::face, face, anchor, faceNormal(box, face), viewport);
        // In a plan, the floor and the ceiling would share one spot, and moving them would not show.
        if (handle && !(handle->endOn && viewport.camera.orthographic())) handles.push_back(*handle);
    }
    return handles;
}

std::vector<Handle> moveHandles(const Probe& probe, vec3 pivot, const Viewport& viewport) {
    const auto center = handleAt(Kind::center, {}, pivot, viewport.camera.forward(), viewport);
    if (!center) return {};
    std::vector<Handle> handles{*center};
    const float reach = handleReach * viewport.uiScale * viewport.pixelLength(pivot);
    for (int axis = 0; axis < 3; ++axis) {
        const vec3 direction = boxAxis(probe, axis);
        Handle arrow = *handleAt(Kind::arrow, {axis}, pivot, direction, viewport);
        Handle plane = arrow;
        // An arrow that is seen end on stands beside the others, where it can be gripped.
        const float length = handleReach * viewport.uiScale;
        const vec2 start = arrow.endOn ? arrow.pixel - vec2(0.45f * length, 0) : arrow.pixel;
        arrow.pixel = start + arrow.pull * length * (arrow.endOn ? 0.5f : 1.0f);
        arrow.outline = {{glm::mix(start, arrow.pixel, arrow.endOn ? 0.0f : 0.2f), arrow.pixel}};
        if (!(arrow.endOn && viewport.camera.orthographic())) handles.push_back(arrow);

        if (std::abs(glm::dot(direction, viewport.sightTo(pivot))) < edgeOnCosine) continue;
        const vec3 u = boxAxis(probe, (axis + 1) % 3) * reach;
        const vec3 v = boxAxis(probe, (axis + 2) % 3) * reach;
        const auto at = [&](float a, float b) { return pivot + a * u + b * v; };
        plane.kind = Kind::plane;
        plane.pixel = viewport.project(at(0.4f, 0.4f)).value_or(plane.pixel);
        outline(plane, {at(0.3f, 0.3f), at(0.5f, 0.3f), at(0.5f, 0.5f), at(0.3f, 0.5f), at(0.3f, 0.3f)}, viewport);
        handles.push_back(plane);
    }
    return handles;
}

std::vector<Handle> ringHandles(vec3 pivot, const Viewport& viewport) {
    const float radius = handleReach * viewport.uiScale * viewport.pixelLength(pivot);
    const vec3 sight = viewport.sightTo(pivot);
    const mat3 axes(1);
    std::vector<Handle> handles;
    for (const int axis : {1, 0, 2}) {
        auto ring = handleAt(Kind::ring, {axis}, pivot, axes[axis], viewport);
        if (!ring) break;
        ring->endOn = std::abs(sight[axis]) < edgeOnCosine;
        if (ring->endOn) ring->pull = screenDirection(viewport, pivot, glm::cross(axes[axis], -sight));
        constexpr int steps = 64;
        std::vector<vec3> points;
        for (int i = 0; i <= steps; ++i) {
            const float angle = 2 * pi * static_cast<float>(i) / steps;
            const vec3 spoke = std::cos(angle) * axes[(axis + 1) % 3] + std::sin(angle) * axes[(axis + 2) % 3];
            points.push_back(pivot + radius * (axis == 1 ? 1.15f : 1.0f) * spoke);
        }
        outline(*ring, points, viewport);
        handles.push_back(*ring);
    }
    return handles;
}

}  // namespace

std::vector<Handle> layOutHandles(Tool tool, const Probe& probe, const Viewport& viewport) {
    switch (tool) {
        case Tool::resize:
            return faceHandles(probe, viewport);
        case Tool::margin:
            return faceHandles(marginShell(probe), viewport);
        case Tool::move:
            return moveHandles(probe, probe.center, viewport);
        case Tool::capture:
            return moveHandles(probe, probe.capture, viewport);
        case Tool::rotate:
            return ringHandles(probe.center, viewport);
        default:
            return {};
    }
}

std::optional<Handle> pickHandle(std::span<const Handle> handles, vec2 pixel, const Viewport& viewport) {
    const float gripRadius = 6 * viewport.uiScale;
    float nearest = 8 * viewport.uiScale;
    std::optional<Handle> picked;
    for (const Handle& handle : handles) {
        float distance = handle.kind == Kind::ring ? infinity : glm::distance(pixel, handle.pixel) - gripRadius;
        for (const Segment& segment : handle.outline) distance = glm::min(distance, segment.distanceTo(pixel));
        if (distance < nearest) {
            nearest = distance;
            picked = handle;
        }
    }
    return picked;
}

}  // namespace mirrorbox
