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

/// A point of a surface or, without a material, a direction of the sky.
struct Shown {
    vec3 direction{0};
    vec3 point{0};
    vec3 normal{0};
    int material = -1;
};

/// The error of showing one in a reflection in place of the other.
float mismatch(const Reflection& reflection, const Shown& a, const Shown& b) {
    if ((a.material < 0) != (b.material < 0)) return 1;
    // A sky has few edges by which to notice that it has slipped.
    if (a.material < 0) return 0.6f * errorOfAngle(0.3f * angleBetween(a.direction, b.direction), reflection.roughness);
    // The eye forgives a slip along one surface more than a jump to another.
    const float offset = glm::distance(a.point, b.point);
    const bool sameSurface = a.material == b.material && glm::dot(a.normal, b.normal) > 0.7f;
    return sameSurface ? 0.6f * reflection.errorOfOffset(offset) : reflection.errorOfOffset(4 * offset);
}

/// Mistakes that differ partly cancel in a blend. Taking the square of a mismatch as the variance of a difference in
/// colour, the blend's is the sum over pairs of share_i share_j (e_i^2 + e_j^2 - e_ij^2) / 2.
void discountForBlending(const Reflection& reflection, const std::vector<Shown>& shown,
                         std::vector<ReflectionJudge::Part>& parts) {
    float mean = 0;
    float variance = 0;
    for (size_t i = 0; i < parts.size(); ++i) {
        mean += parts[i].share * parts[i].error;
        variance += parts[i].share * parts[i].error * parts[i].error;
        for (size_t j = 0; j < i; ++j) {
            const float apart = mismatch(reflection, shown[i], shown[j]);
            variance -= parts[i].share * parts[j].share * apart * apart;
        }
    }
    const float blended = std::sqrt(std::max(variance, 0.0f));
    if (blended >= mean) return;
    for (ReflectionJudge::Part& part : parts) part.error *= blended / mean;
}

}  // namespace

float Reflection::errorOfOffset(float offset) const {
    if (length == infinity) return 1 - std::exp(-offset / (sharpTolerance * viewDistance));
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
    // Texels finer than the viewer's pixels gain nothing.
    return errorOfOffset(texel / 2 * std::max(distance * std::sqrt(slant), 0.3f * (viewDistance + length)));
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

std::vector<ReflectionJudge::Part> ReflectionJudge::parts(const Reflection& reflection) const {
    RayFilter captured = drawnSurfaces;
    captured.skipNodes = &excluded_;
    const Shown truth{reflection.ray.direction, reflection.hitPoint(), reflection.hitNormal, reflection.hitMaterial};
    std::vector<Part> parts;
    std::vector<Shown> shown;
    float sky = 1;
    for (const Tap& tap : lookup_.reflect(reflection.point, reflection.normal, reflection.ray.direction)) {
        if (tap.share <= 0) continue;
        const vec3 capture = probes_[tap.probe].capture;
        const std::optional<Hit> hit = rays_.trace({capture, tap.direction}, infinity, captured);
        shown.push_back(hit ? Shown{tap.direction, hit->position, hit->faceNormal, hit->material}
                            : Shown{tap.direction});
        const float blur = 0.6f * reflection.errorOfTexels(capture, resolution_);
        parts.push_back({tap.probe, tap.share, glm::mix(mismatch(reflection, shown.back(), truth), 1.0f, blur)});
        sky -= tap.share;
    }
    if (sky > 1e-5f) {
        shown.push_back({reflection.ray.direction});
        parts.push_back({-1, sky, mismatch(reflection, shown.back(), truth)});
    }
    if (parts.size() > 1) discountForBlending(reflection, shown, parts);
    return parts;
}

float ReflectionJudge::error(const Reflection& reflection) const {
    float error = 0;
    for (const Part& part : parts(reflection)) error += part.share * part.error;
    return std::min(error, 1.0f);
}

}  // namespace mirrorbox
