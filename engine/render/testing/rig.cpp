#include "engine/render/testing/rig.h"

#include "engine/core/error.h"
#include "engine/gpu/device.h"

namespace mirrorbox {
namespace {

/// Unlike a static, it goes before the validation layer's own statics do.
class DeviceEnvironment : public testing::Environment {
public:
    void SetUp() override {
        device.emplace(
            gpu::DeviceOptions{.onValidationMessage = [](const char* message) { ADD_FAILURE() << message; }});
    }
    void TearDown() override { device.reset(); }

    std::optional<gpu::Device> device;
};

auto* const environment = static_cast<DeviceEnvironment*>(testing::AddGlobalTestEnvironment(new DeviceEnvironment));

}  // namespace

gpu::Device& testDevice() {
    return environment->device.value();
}

std::shared_ptr<const Sky> skyOf(const std::function<vec3(vec3)>& radiance, std::optional<Sun> sun) {
    Sky sky{RadianceImage(128, 64), sun};
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 128; ++x)
            sky.radiance.at(x, y) = radiance(equirectangularDirection((vec2(x, y) + 0.5f) / vec2(128, 64)));
    }
    return std::make_shared<Sky>(std::move(sky));
}

std::shared_ptr<const Sky> evenSky(vec3 radiance) {
    return std::make_shared<Sky>(Sky{RadianceImage(8, 4, radiance)});
}

Probe probeAt(vec3 center, vec3 size, std::optional<vec3> capture) {
    return {.center = center, .size = size, .capture = capture.value_or(center)};
}

ProbeDocument documentOf(std::vector<Probe> probes, int resolution, int bounces) {
    return {.resolution = resolution, .bounces = bounces, .probes = std::move(probes)};
}

Rig::Rig(const SceneBuilder& builder, const ProbeDocument& document, std::shared_ptr<const Sky> sky, bool baked)
    : scene(std::make_shared<Scene>(builder.build())), renderer(testDevice(), scene) {
    renderer.setSky(std::move(sky));
    renderer.setDocument(document);
    if (baked) renderer.bake();
}

RadianceImage Rig::draw(const Camera& camera, Look look, ivec2 size) {
    renderer.draw({.camera = camera, .size = size, .msaa = 1, .look = look});
    return renderer.readRadiance();
}

vec3 Rig::look(vec3 from, vec3 to, Look look) {
    Camera camera = lookAt(from, to, 1e-3f * glm::distance(from, to));
    camera.yfov = 0.01f;
    return draw(camera, look, ivec2(5)).at(2, 2);
}

testing::AssertionResult isNear(vec3 actual, vec3 expected, float tolerance) {
    if (glm::all(glm::lessThanEqual(glm::abs(actual - expected), vec3(tolerance)))) return testing::AssertionSuccess();
    return testing::AssertionFailure() << fmt::format("({}, {}, {}) is not within {} of ({}, {}, {})", actual.x,
                                                      actual.y, actual.z, tolerance, expected.x, expected.y,
                                                      expected.z);
}

testing::AssertionResult isAllNear(const RadianceImage& image, vec3 expected, float tolerance) {
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        if (auto result = isNear(image.pixels[i], expected, tolerance); !result) return result << " at pixel " << i;
    }
    return testing::AssertionSuccess();
}

float meanDifference(const RadianceImage& a, const RadianceImage& b) {
    float sum = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) sum += glm::dot(glm::abs(a.pixels[i] - b.pixels[i]), vec3(1));
    return sum / static_cast<float>(3 * a.pixels.size());
}

bool sameCubes(const BakedProbe& a, const BakedProbe& b) {
    return std::equal(a.mips.begin(), a.mips.end(), b.mips.begin(), b.mips.end(),
                      [](const CubeMip& x, const CubeMip& y) {
                          return std::equal(x.faces.begin(), x.faces.end(), y.faces.begin(),
                                            [](auto& p, auto& q) { return p.pixels == q.pixels; });
                      });
}

}  // namespace mirrorbox
