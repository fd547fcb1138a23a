// `check` and `place` run the probe library on the CPU, with Embree in place of the distance cubes. That must show
// what the GPU shows, mistakes included.
#include "engine/probes/lookup.h"

#include <gtest/gtest.h>

#include "engine/gpu/device.h"
#include "engine/probes/surroundings.h"
#include "engine/render/renderer.h"
#include "engine/scene/scene_builder.h"

namespace mirrorbox {
namespace {

constexpr int mirror = 0;

/// A room with a mirror floor, a pillar, a cabinet and a table. Each of the others is unlit, in a colour of its own.
Scene paintedRoom() {
    SceneBuilder builder;
    builder.addMaterial(metalMaterial());
    int painted = 0;
    const auto paint = [&] {
        ++painted;
        return builder.addMaterial(unlitMaterial(0.5f * vec3(painted % 3, painted / 3, painted % 2)));
    };
    builder.addRoom({0, 1.5f, 0}, {8, 3, 6}, {paint(), paint(), paint(), mirror, paint(), paint()});
    builder.addBox({1, 1.5f, -1}, {0.6f, 3, 0.6f}, paint());
    builder.addBox({-2, 0.8f, -2.5f}, {1.5f, 1.6f, 1}, paint());
    builder.addBox({-0.8f, 0.75f, -0.5f}, {1.6f, 0.1f, 1}, paint());
    return builder.build();
}

/// The colour that the lookup predicts for the floor along a line of sight.
vec3 predicted(const Rays& rays, const ProbeLookup& lookup, std::span<const Probe> probes, const Ray& view,
               const Hit& floor) {
    vec3 color{0};
    for (const Tap& tap : lookup.reflect(floor.position, floor.normal, glm::reflect(view.direction, floor.normal))) {
        const Hit shown = rays.trace({probes[tap.probe].capture, tap.direction}, infinity, drawnSurfaces).value();
        color += tap.share * vec3(rays.scene().materials[shown.material].baseColor);
    }
    return color;
}

TEST(LookupAgainstTheGpu, ShowsTheSameSurfacesInAMirror) {
    const auto scene = std::make_shared<const Scene>(paintedRoom());
    const Rays rays(*scene, restPose(*scene));
    const Probe left{.center = {0, 1.5f, 0}, .size = {8, 3, 6}, .capture = {-2, 1.4f, 1}};
    const Probe right{.center = left.center, .size = left.size, .capture = {2.5f, 0.5f, 0.5f}};
    const ProbeDocument document{.bounces = 1, .probes = {left, right}};
    const std::vector<Probe> probes = worldProbes(document, *scene, rays.pose());
    gpu::Device device;
    Renderer renderer(device, scene);
    renderer.setDocument(document);
    renderer.bake();

    for (const Shading shading : {Shading{}, classicShading}) {
        const Frame frame{lookAt({0.2f, 1.6f, 2.8f}, {0, 0, -0.5f}, 0.05f), {320, 180}, 1, {shading}};
        renderer.draw(frame);
        const RadianceImage image = renderer.readRadiance();
        const ProbeLookup lookup(rays, probes, shading);
        int compared = 0;
        int agreeing = 0;
        for (int i = 0; i < image.width * image.height; i += 7) {
            const vec2 pixel(i % image.width, i / image.width);
            const Ray view = frame.camera.rayThrough((pixel + 0.5f) / vec2(frame.size), 16.0f / 9);
            const Hit hit = rays.trace(view).value();
            if (hit.material != mirror) continue;
            ++compared;
            agreeing += glm::distance(predicted(rays, lookup, probes, view, hit), image.pixels[i]) < 0.1f ? 1 : 0;
        }
        // The rest are on edges, which the GPU filters.
        EXPECT_GT(compared, 3000);
        EXPECT_GT(agreeing, 0.9 * compared) << "parallax " << parallaxNames[static_cast<int>(shading.parallax)];
    }
}

}  // namespace
}  // namespace mirrorbox
