#include "engine/render/light_source.h"

#include <algorithm>

#include "engine/core/error.h"

namespace mirrorbox {
namespace {

/// The scene without its ground plane or backdrop: the few instances that are far larger than all the rest together.
Bounds detailedBounds(const Geometry& geometry) {
    std::vector<Bounds> parts;
    for (const PlacedInstance& instance : geometry.instances()) parts.push_back(instance.bounds);
    std::sort(parts.begin(), parts.end(),
              [](const Bounds& a, const Bounds& b) { return largest(a.size()) < largest(b.size()); });
    Bounds detailed;
    for (size_t i = 0; i < parts.size(); ++i) {
        if (i > 0 && 2 * i >= parts.size() && largest(parts[i].size()) > 2 * largest(detailed.size())) break;
        detailed.add(parts[i]);
    }
    return detailed.empty() ? geometry.bounds() : detailed;
}

}  // namespace

std::vector<LightSource> gatherLights(const Geometry& geometry, const Pose& pose, std::span<const Lamp> lamps,
                                      const std::optional<Sun>& sun) {
    std::vector<LightSource> sources;
    if (sun) {
        sources.push_back({.directional = true,
                           .direction = -sun->direction,
                           .intensity = sun->irradiance,
                           .radius = sun->angularRadius});
    }
    // glTF's lights are points, which no mirror would show; these get about the size of a bulb in a room.
    const float bulb = 50 * geometry.near();
    for (const Light& light : geometry.scene().lights) {
        const mat4& matrix = pose.worldFromNode[light.node];
        LightSource source{.directional = light.type == LightType::directional, .intensity = light.intensity};
        if (glm::length(vec3(matrix[2])) > 0) source.direction = -glm::normalize(vec3(matrix[2]));
        if (!source.directional) {
            source.position = matrix[3];
            source.range = light.range;
        }
        source.radius = source.directional ? Sun().angularRadius : std::min(bulb, 0.01f * source.range);
        if (light.type == LightType::spot) {
            source.coneScale = 1 / std::max(0.001f, glm::cos(light.innerCone) - glm::cos(light.outerCone));
            source.coneOffset = -glm::cos(light.outerCone) * source.coneScale;
        }
        sources.push_back(source);
    }
    for (const Lamp& lamp : lamps) {
        sources.push_back({.position = lamp.position,
                           .intensity = lamp.color * lamp.intensity,
                           .range = lamp.range,
                           .radius = 0.02f * lamp.range});
    }
    std::erase_if(sources,
                  [](const LightSource& source) { return largest(source.intensity) <= 0 || source.range <= 0; });
    if (sources.size() > limits::lights)
        fail("the scene has {} lights; the limit is {}", sources.size(), limits::lights);
    return sources;
}

Viewpoint SunShadow::viewpoint(vec3 direction, bool coarse) const {
    const mat3 frame = glsl::frameAround(direction);
    const float halfWidth = coarse ? coarseHalfWidth : fineHalfWidth;
    const mat4 rows(vec4(frame[0] / halfWidth, 0), vec4(frame[1] / halfWidth, 0), vec4(-direction / depthRange, 0.5f),
                    vec4(0, 0, 0, 1));
    return {.clipFromOffset = glm::transpose(rows),
            .eye = center,
            .forward = direction,
            .size = ivec2(glsl::shadowAtlasSize),
            .orthographic = true};
}

SunShadow fitSunShadow(const Geometry& geometry, vec3 direction) {
    const Bounds detailed = detailedBounds(geometry);
    const auto reach = [&](const Bounds& bounds) {
        const Bounds seen = Bounds{bounds.low - detailed.center(), bounds.high - detailed.center()}.transformed(
            glm::transpose(glsl::frameAround(direction)));
        return 1.02f * glm::max(glm::max(-seen.low, seen.high), geometry.near());
    };
    const vec3 fine = reach(detailed);
    const vec3 all = reach(geometry.bounds());
    SunShadow shadow{detailed.center(), std::max(fine.x, fine.y), std::max(all.x, all.y), 2.1f * largest(all)};
    if (shadow.coarseHalfWidth < 1.3f * shadow.fineHalfWidth) shadow.fineHalfWidth = shadow.coarseHalfWidth;
    return shadow;
}

}  // namespace mirrorbox
