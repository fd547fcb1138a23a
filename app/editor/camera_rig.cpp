#include "app/editor/camera_rig.h"

#include <algorithm>
#include <cmath>

#include "app/editor/probe_box.h"

namespace mirrorbox {
namespace {

constexpr vec3 up(0, 1, 0);
constexpr float glideSeconds = 0.35f;
constexpr float steepestPitch = 1.55f;

}  // namespace

void CameraRig::jumpTo(const Camera& camera) {
    camera_ = camera;
    glide_.reset();
    beforePlan_.reset();
}

void CameraRig::glideTo(const Camera& camera) {
    if (camera.orthographic() || camera_.orthographic()) return jumpTo(camera);
    glide_ = Glide{camera_, camera};
}

void CameraRig::advance(float seconds) {
    if (!glide_) return;
    glide_->fraction += seconds / glideSeconds;
    camera_ = glide_->to;
    if (glide_->fraction >= 1) return glide_.reset();
    const float t = glm::smoothstep(0.0f, 1.0f, glide_->fraction);
    camera_.position = glm::mix(glide_->from.position, glide_->to.position, t);
    camera_.rotation = glm::normalize(glm::slerp(glide_->from.rotation, glide_->to.rotation, t));
    camera_.yfov = glm::mix(glide_->from.yfov, glide_->to.yfov, t);
}

void CameraRig::orbit(vec3 pivot, vec2 angles) {
    glide_.reset();
    const float pitch = std::asin(glm::clamp(camera_.forward().y, -1.0f, 1.0f));
    const float raise = glm::clamp(pitch - angles.y, -steepestPitch, steepestPitch) - pitch;
    const quat turn = glm::angleAxis(-angles.x, up) * glm::angleAxis(raise, camera_.rotation * vec3(1, 0, 0));
    camera_.position = pivot + turn * (camera_.position - pivot);
    camera_.rotation = glm::normalize(turn * camera_.rotation);
}

void CameraRig::pan(vec2 distance) {
    glide_.reset();
    camera_.position += camera_.rotation * vec3(distance.x, -distance.y, 0);
}

void CameraRig::zoom(vec3 target, float factor) {
    glide_.reset();
    vec3 step = (target - camera_.position) * (1 - factor);
    if (camera_.orthographic()) {
        step -= camera_.forward() * glm::dot(step, camera_.forward());
        camera_.halfHeight *= factor;
    }
    camera_.position += step;
}

void CameraRig::fly(vec3 distance) {
    glide_.reset();
    const vec3 ahead = camera_.orthographic() ? camera_.rotation * up : camera_.forward();
    camera_.position += camera_.rotation * vec3(distance.x, 0, 0) + distance.y * up + distance.z * ahead;
}

void CameraRig::enterPlan(const Bounds& area, float cutHeight, float aspect) {
    glide_.reset();
    beforePlan_ = walkingCamera();
    const vec3 size = area.size();
    camera_.position = vec3(area.center().x, cutHeight, area.center().z);
    camera_.rotation = glm::angleAxis(-pi / 2, vec3(1, 0, 0));
    camera_.halfHeight = glm::max(0.66f * glm::max(size.z, size.x / aspect), beforePlan_->near);
    camera_.near = beforePlan_->near;
    camera_.far = 2 * (glm::length(size) + std::abs(cutHeight - area.low.y));
}

void CameraRig::leavePlan() {
    jumpTo(walkingCamera());
}

Camera aimed(Camera lens, vec3 from, vec3 to) {
    lens.position = from;
    lens.rotation = lookAt(from, to, lens.near).rotation;
    return lens;
}

Camera viewOfProbe(const Rays& rays, const Probe& probe, const Camera& current) {
    const float wanted = 0.55f * glm::length(probe.size) / std::sin(current.yfov / 2);
    const vec3 back = -current.forward();
    const float heading = std::atan2(back.z, back.x);
    // Back faces do not block, so that a capture point buried in a crate is seen from outside it.
    const RayFilter drawn{.seeThrough = true, .backFaces = false};
    vec3 best = probe.capture + back * wanted;
    float bestScore = 0;
    constexpr int count = 24;
    for (int i = 0; i < count; ++i) {
        const float turn = 2 * pi * static_cast<float>(i) / count;
        for (const float rise : {1.3f, 0.1f}) {
            const vec3 direction = glm::normalize(vec3(std::cos(heading + turn), rise, std::sin(heading + turn)));
            // Walls may have doors; past the box, a clear line no longer means a clear view.
            const float clear = rays.distance({probe.capture, direction}, wanted, drawn);
            const float inBox = reachAlong(probe, direction);
            const bool open = clear > wanted && rise > 0.5f;
            const float distance = open ? wanted : 0.85f * glm::min(clear, inBox);
            const float score = distance * (1 + 0.15f * std::cos(turn));
            if (score > bestScore) {
                bestScore = score;
                best = probe.capture + direction * distance;
            }
        }
    }
    Camera view = aimed(current, best, probe.capture);
    if (view.orthographic()) view.halfHeight = 0.5f * glm::length(probe.size);
    return view;
}

float typicalDistance(const Rays& rays, const Camera& camera) {
    std::vector<float> distances;
    for (int x = 1; x < 8; ++x) {
        for (int y = 1; y < 8; ++y) {
            const float distance = rays.distance(camera.rayThrough(vec2(x, y) / 8.0f, 1.5f));
            if (distance < infinity) distances.push_back(distance);
        }
    }
    const float extent = glm::length(rays.bounds().size());
    if (distances.empty()) return extent;
    std::sort(distances.begin(), distances.end());
    return glm::max(distances[distances.size() * 3 / 4], extent / 1000);
}

}  // namespace mirrorbox
