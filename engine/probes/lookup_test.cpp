#include "engine/probes/lookup.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "engine/probes/inspect.h"
#include "engine/scene/scene_builder.h"

namespace mirrorbox {
namespace {

const vec3 up{0, 1, 0};

Probe boxAt(vec3 center, vec3 size, float margin = 0.2f) {
    return {.center = center, .size = size, .capture = center, .margin = margin};
}

float shareOf(const Coverage& coverage, int probe) {
    const auto found =
        std::find_if(coverage.probes.begin(), coverage.probes.end(), [&](auto& s) { return s.probe == probe; });
    return found == coverage.probes.end() ? 0 : found->share;
}

/// Open ground at y = 0.
class Lookup : public testing::Test {
protected:
    static Scene ground() {
        SceneBuilder builder;
        builder.addFloor(vec3(0), {100, 100}, builder.addMaterial({}));
        return builder.build();
    }

    Scene scene = ground();
    Rays rays{scene, restPose(scene)};
};

TEST_F(Lookup, WeightsAreTheRulesWorkedByHand) {
    // The margin is 0.5; smoothstep is 0.15625 a quarter of the way up.
    const std::vector probes{boxAt({0, 5, 0}, {4, 2, 6}, 0.5f)};
    const ProbeLookup fade(rays, probes, {.blend = Blend::equal});
    EXPECT_FLOAT_EQ(fade.coverage({0, 5, 0}, up).probes.at(0).weight, 1);
    EXPECT_FLOAT_EQ(fade.coverage({2, 5, 0}, up).probes.at(0).weight, 0.5f);
    EXPECT_NEAR(fade.coverage({2.15f, 5, 3.2f}, up).probes.at(0).weight, 0.15625f, 1e-5f);
    EXPECT_NEAR(fade.coverage({2.25f, 5, 0}, up).sky, 1 - 2 * 0.15625f, 1e-5f);
    EXPECT_STREQ(servingTier(fade.coverage({2.25f, 5, 0}, up)), "fade");
    EXPECT_EQ(ProbeLookup(rays, probes, classicShading).coverage({2.49f, 5, 0}, up).sky, 0);
    EXPECT_EQ(ProbeLookup(rays, probes, classicShading).coverage({2.51f, 5, 0}, up).sky, 1);
}

TEST_F(Lookup, BoxParallaxFollowsATurnedBox) {
    Probe probe = boxAt({0, 5, 0}, {2, 2, 8});
    probe.rotation = glm::angleAxis(pi / 2, up);
    probe.capture = {1, 5, 0};
    const Tap tap = ProbeLookup(rays, {&probe, 1}, classicShading).reflect({0, 5.5f, 0}, up, {1, 0, 0}).at(0);
    EXPECT_LT(glm::distance(tap.target, {4, 5.5f, 0}), 1e-4f);
    EXPECT_LT(glm::distance(tap.direction, glm::normalize(vec3(3, 0.5f, 0))), 1e-5f);
}

TEST_F(Lookup, TheNearestProbeIsFoundHoweverFar) {
    const std::vector probes{boxAt({0, 1, 0}, vec3(1)), boxAt({30, 1, 0}, vec3(1))};
    const Coverage coverage = ProbeLookup(rays, probes, {.tier = Tier::nearest}).coverage({16, 0, 900}, up);
    EXPECT_TRUE(coverage.nearestFallback);
    EXPECT_EQ(shareOf(coverage, 1), 1);
    EXPECT_EQ(ProbeLookup(rays, {}, {.tier = Tier::nearest}).coverage(vec3(0), up).sky, 1);
}

TEST_F(Lookup, AWalkThroughAGapDoesNotPop) {
    for (const float gap : {0.3f, 0.8f, 3.0f}) {
        const std::vector probes{boxAt({-2, 1.9f, 0}, vec3(4), 0.25f), boxAt({2 + gap, 1.9f, 0}, vec3(4), 0.25f)};
        const ProbeLookup lookup(rays, probes, {});
        vec3 last(1, 0, 0);
        for (int step = -200; step < 400; ++step) {
            const Coverage coverage = lookup.coverage({0.01f * static_cast<float>(step), 0, 0}, up);
            const vec3 shares(shareOf(coverage, 0), shareOf(coverage, 1), coverage.sky);
            ASSERT_NEAR(shares.x + shares.y + shares.z, 1, 1e-5f);
            ASSERT_LT(largest(glm::abs(shares - last)), 0.07f) << gap << " at " << step;
            last = shares;
        }
        EXPECT_EQ(last.y, 1);
    }
}

TEST_F(Lookup, ANestedProbeWinsAndPriorityWinsOverThat) {
    std::vector probes{boxAt({1, 5, 0}, vec3(2)), boxAt({0, 5, 0}, vec3(10))};
    EXPECT_GE(shareOf(ProbeLookup(rays, probes, {}).coverage({1, 5, 0}, up), 0), 0.99f);
    std::swap(probes[0], probes[1]);
    EXPECT_GE(shareOf(ProbeLookup(rays, probes, {}).coverage({1, 5, 0}, up), 1), 0.99f);
    probes[0].priority = 1;
    EXPECT_GE(shareOf(ProbeLookup(rays, probes, {}).coverage({1, 5, 0}, up), 0), 0.99f);
}

TEST_F(Lookup, SharesAreFiniteSumToOneAndIgnoreOrder) {
    std::mt19937 random(7);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    const auto point = [&](float low, float high) {
        return vec3{between(low, high), between(low, high), between(low, high)};
    };
    for (int trial = 0; trial < 60; ++trial) {
        std::vector<Probe> probes;
        for (int i = 0; i <= trial % 9; ++i) {
            Probe& probe = probes.emplace_back(boxAt(point(0, 6), point(0.1f, 8), between(0, 1)));
            probe.rotation = glm::angleAxis(between(0, pi), glm::normalize(point(-1, 1)));
            probe.priority = static_cast<int>(between(0, 1.3f));
        }
        const Shading shading{.tier = Tier(trial % 3), .blend = Blend(trial / 3 % 2)};
        const ProbeLookup forward(rays, probes, shading);
        const ProbeLookup backward(rays, std::vector(probes.rbegin(), probes.rend()), shading);
        const int count = static_cast<int>(probes.size());
        for (int i = 0; i < 100; ++i) {
            const vec3 at = point(-2, 8);
            const Coverage a = forward.coverage(at, up);
            const Coverage b = backward.coverage(at, up);
            float sum = a.sky;
            for (int probe = 0; probe < count; ++probe) {
                ASSERT_GE(shareOf(a, probe), 0);
                ASSERT_NEAR(shareOf(a, probe), shareOf(b, count - 1 - probe), 1e-4f);
                sum += shareOf(a, probe);
            }
            ASSERT_NEAR(sum, 1, 1e-5f);
        }
    }
}

}  // namespace
}  // namespace mirrorbox
