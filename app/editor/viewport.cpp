#include "app/editor/viewport.h"

#include <array>
#include <cmath>

namespace mirrorbox {
namespace {

// Subtracting first keeps precision far from the origin.
vec3 toView(const Camera& camera, vec3 point) {
    return glm::conjugate(camera.rotation) * (point - camera.position);
}

float pixelLengthAt(const Viewport& viewport, float depth) {
    const Camera& camera = viewport.camera;
    const float halfHeight = camera.orthographic() ? camera.halfHeight : depth * std::tan(camera.yfov / 2);
    return 2 * halfHeight / viewport.size.y;
}

vec2 toPixel(const Viewport& viewport, vec3 view) {
    return viewport.size / 2.0f + vec2(view.x, -view.y) / pixelLengthAt(viewport, -view.z);
}

/// In view space, and positive inside.
std::array<vec4, 5> frustumPlanes(const Viewport& viewport, vec4 inset) {
    const vec4 reach = glm::max(vec4(viewport.size, viewport.size) / 2.0f - inset, 1.0f) * pixelLengthAt(viewport, 1);
    const bool flat = viewport.camera.orthographic();
    const auto side = [flat](float x, float y, float half) {
        return flat ? vec4(x, y, 0, half) : vec4(x, y, -half, 0);
    };
    return {flat ? vec4(0, 0, 0, 1) : vec4(0, 0, -1, -viewport.camera.near), side(1, 0, reach.x), side(0, -1, reach.y),
            side(-1, 0, reach.z), side(0, 1, reach.w)};
}

}  // namespace

float Segment::distanceTo(vec2 point) const {
    const vec2 along = to - from;
    const float t = glm::dot(point - from, along) / glm::max(glm::dot(along, along), 1e-6f);
    return glm::distance(point, from + glm::clamp(t, 0.0f, 1.0f) * along);
}

std::optional<vec2> Viewport::project(vec3 point) const {
    const vec3 view = toView(camera, point);
    if (!camera.orthographic() && -view.z < camera.near / 2) return std::nullopt;
    return toPixel(*this, view);
}

std::optional<Segment> Viewport::project(vec3 from, vec3 to) const {
    vec3 a = toView(camera, from);
    vec3 b = toView(camera, to);
    for (const vec4& plane : frustumPlanes(*this, vec4(0))) {
        const float heightA = glm::dot(plane, vec4(a, 1));
        const float heightB = glm::dot(plane, vec4(b, 1));
        if (heightA < 0 && heightB < 0) return std::nullopt;
        if (heightA < 0 || heightB < 0) (heightA < 0 ? a : b) = glm::mix(a, b, heightA / (heightA - heightB));
    }
    return Segment{toPixel(*this, a), toPixel(*this, b)};
}

// Sutherland and Hodgman, "Reentrant polygon clipping", 1974.
std::vector<vec3> Viewport::clip(std::vector<vec3> polygon, vec4 inset) const {
    for (const vec4& plane : frustumPlanes(*this, inset)) {
        std::vector<vec3> kept;
        for (size_t i = 0; i < polygon.size(); ++i) {
            const vec3 a = polygon[i];
            const vec3 b = polygon[(i + 1) % polygon.size()];
            const float heightA = glm::dot(plane, vec4(toView(camera, a), 1));
            const float heightB = glm::dot(plane, vec4(toView(camera, b), 1));
            if (heightA >= 0) kept.push_back(a);
            if ((heightA >= 0) != (heightB >= 0)) kept.push_back(glm::mix(a, b, heightA / (heightA - heightB)));
        }
        polygon = std::move(kept);
    }
    return polygon;
}

float Viewport::pixelLength(vec3 point) const {
    return pixelLengthAt(*this, glm::max(-toView(camera, point).z, camera.near));
}

vec3 Viewport::sightTo(vec3 point) const {
    if (camera.orthographic() || point == camera.position) return camera.forward();
    return glm::normalize(point - camera.position);
}

}  // namespace mirrorbox
