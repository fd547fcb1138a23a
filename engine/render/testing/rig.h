// Renders scenes made in code, small, on a device whose validation messages fail the test.
#pragma once

#include <gmock/gmock.h>

#include "engine/render/renderer.h"
#include "engine/scene/scene_builder.h"

namespace mirrorbox {

inline const vec3 red{1, 0, 0};
inline const vec3 green{0, 1, 0};
inline const vec3 blue{0, 0, 1};
inline const vec3 white{1};

gpu::Device& testDevice();

std::shared_ptr<const Sky> skyOf(const std::function<vec3(vec3)>& radiance, std::optional<Sun> sun = {});
std::shared_ptr<const Sky> evenSky(vec3 radiance);

Probe probeAt(vec3 center, vec3 size, std::optional<vec3> capture = {});
ProbeDocument documentOf(std::vector<Probe> probes, int resolution = 32, int bounces = 2);

struct Rig {
    Rig(const SceneBuilder& builder, const ProbeDocument& document, std::shared_ptr<const Sky> sky = evenSky(blue),
        bool baked = true);

    RadianceImage draw(const Camera& camera, Look look = {}, ivec2 size = ivec2(48));
    /// The radiance that a narrow view from `from` finds toward `to`.
    vec3 look(vec3 from, vec3 to, Look look = {});

    std::shared_ptr<const Scene> scene;
    Renderer renderer;
};

/// Every channel is within `tolerance`; NaN is not.
testing::AssertionResult isNear(vec3 actual, vec3 expected, float tolerance);
testing::AssertionResult isAllNear(const RadianceImage& image, vec3 expected, float tolerance);
float meanDifference(const RadianceImage& a, const RadianceImage& b);
bool sameCubes(const BakedProbe& a, const BakedProbe& b);

}  // namespace mirrorbox
