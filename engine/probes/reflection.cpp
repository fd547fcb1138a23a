#include "engine/probes/reflection.h"

#include "engine/probes/surroundings.h"

namespace mirrorbox {
namespace {

/// A sharp reflection that is displaced by this angle, as the viewer sees it, counts as 63% wrong.
constexpr float sharpTolerance = 0.08f;

/// A rough lobe is about roughness squared wide, and hides any displacement that is smaller.
float errorOfAngle(float angle, float roughness) {
    return 1 - std::exp(-angle / (sharpTolerance + roughness * roughness));
}

float angleBetween(vec3 a, vec3 b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

/// The error of showing something else altogether, such as the sky for a wall. Blur does not hide that.
constexpr float unrelated = 1;

}  // namespace

float Reflection::errorOfOffset(float offset) const {
    const float path = viewDistance + length;
    // The lobe spreads only from the surface on.
    return errorOfAngle(offset / path, roughness * std::sqrt(length / path));
}

float Reflection::errorOfTexels(vec3 capture, int resolution) const {
    if (length == infinity) return 0;  // The sky is as sharp in a probe as in its own cube.
    const float texel = 2 / static_cast<float>(resolution);
    const vec3 sight = hitPoint() - capture;
    const float distance = glm::length(sight);
    const float slant = distance / std::max(std::abs(glm::dot(sight, hitNormal)), 0.02f * distance + 1e-30f);
    return errorOfOffset(texel / 2 * distance * std::sqrt(slant));
}

Reflection reflectionAt(const Rays& rays, const Ray& view, const Hit& hit) {
    Reflection reflection{.point = hit.position, .normal = hit.faceNormal, .viewDistance = hit.distance};
    vec3 direction = glm::reflect(view.direction, hit.normal);
    if (glm::dot(direction, hit.faceNormal) <= 0) direction = glm::reflect(view.direction, hit.faceNormal);
    reflection.ray = {hit.position + 2 * rays.epsilon() * hit.faceNormal, direction};
    if (const std::optional<Hit> shown = rays.trace(reflection.ray, infinity, drawnSurfaces)) {
        reflection.length = shown->distance;
        reflection.hitNormal = shown->faceNormal;
        reflection.hitMaterial = shown->material;
    }
    return reflection;
}

ReflectionJudge::ReflectionJudge(const Rays& rays, const ProbeDocument& document, std::vector<Probe> probes,
                                 Shading shading)
    : rays_(rays),
      probes_(std::move(probes)),
      excluded_(document.exclude.empty() ? std::vector<bool>() : nodesUnder(rays.scene(), document.exclude)),
      resolution_(document.resolution),
      lookup_(rays, probes_, shading, excluded_) {}

float ReflectionJudge::errorOfTap(const Reflection& reflection, const Tap& tap) const {
    RayFilter captured = drawnSurfaces;
    captured.skipNodes = &excluded_;
    const vec3 capture = probes_[tap.probe].capture;
    const std::optional<Hit> shown = rays_.trace({capture, tap.direction}, infinity, captured);
    if (shown.has_value() != (reflection.length < infinity)) return unrelated;

    float error = 0;
    if (shown) {
        // The eye forgives a slip along one surface more than a jump to another.
        const bool sameSurface =
            shown->material == reflection.hitMaterial && glm::dot(shown->faceNormal, reflection.hitNormal) > 0.7f;
        error = reflection.errorOfOffset(glm::distance(shown->position, reflection.hitPoint()) * (sameSurface ? 1 : 4));
        if (sameSurface) error *= 0.6f;
    } else {
        // A sky has few edges by which to notice that it has slipped.
        error = 0.6f * errorOfAngle(0.3f * angleBetween(tap.direction, reflection.ray.direction), reflection.roughness);
    }
    return glm::mix(error, 1.0f, 0.6f * reflection.errorOfTexels(capture, resolution_));
}

std::vector<ReflectionJudge::Part> ReflectionJudge::parts(const Reflection& reflection) const {
    std::vector<Part> parts;
    float sky = 1;
    for (const Tap& tap : lookup_.reflect(reflection.point, reflection.normal, reflection.ray.direction)) {
        if (tap.share <= 0) continue;
        parts.push_back({tap.probe, tap.share, errorOfTap(reflection, tap)});
        sky -= tap.share;
    }
    if (sky > 1e-5f) parts.push_back({-1, sky, reflection.length < infinity ? unrelated : 0});
    return parts;
}

float ReflectionJudge::error(const Reflection& reflection) const {
    float error = 0;
    for (const Part& part : parts(reflection)) error += part.share * part.error;
    return std::min(error, 1.0f);
}

}  // namespace mirrorbox
