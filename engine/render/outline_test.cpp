// How traced reflections look at the outlines of what they show.
#include "engine/render/testing/rig.h"

namespace mirrorbox {
namespace {

/// Red walls and ceiling over a floor.
SceneBuilder redRoom(const Material& floor = metalMaterial()) {
    SceneBuilder builder;
    const int wall = builder.addMaterial(unlitMaterial(red));
    builder.addRoom({0, 1.5f, 0}, {6, 3, 6}, {wall, wall, wall, builder.addMaterial(floor), wall, wall});
    return builder;
}

ProbeDocument probeFrom(vec3 capture, int resolution) {
    return documentOf({probeAt({0, 1.5f, 0}, {6, 3, 6}, capture)}, resolution, 1);
}

RadianceImage draw(Rig& rig, const Camera& camera, int msaa) {
    rig.renderer.draw({.camera = camera, .size = ivec2(96), .msaa = msaa});
    return rig.renderer.readRadiance();
}

/// Looks at the floor where it mirrors `point`.
Camera towardImageOf(vec3 point, vec3 from, float yfov) {
    Camera camera = lookAt(from, point * vec3(1, -1, 1), 0.01f);
    camera.yfov = yfov;
    return camera;
}

float largestChange(const RadianceImage& a, const RadianceImage& b) {
    float change = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i)
        change = std::max(change, largest(glm::abs(a.pixels[i] - b.pixels[i])));
    return change;
}

TEST(Outlines, DoNotPopAsTheCameraMoves) {
    SceneBuilder builder = redRoom();
    const vec3 ball(0, 1.2f, -1);
    builder.addSphere(ball, 0.3f, builder.addMaterial(unlitMaterial(green)));
    Rig rig(builder, probeFrom({0, 0.4f, 0.5f}, 64));
    const auto largestPop = [&](int msaa) {
        float pop = 0;
        RadianceImage last;
        for (int step = 0; step < 8; ++step) {
            RadianceImage now =
                draw(rig, towardImageOf(ball, {0.01f * static_cast<float>(step), 1.2f, 2}, 0.25f), msaa);
            EXPECT_TRUE(isNear(now.at(48, 48), green, 0.02f));
            EXPECT_TRUE(isNear(now.at(0, 0), red, 0.02f));
            if (step > 0) pop = std::max(pop, largestChange(now, last));
            last = std::move(now);
        }
        return pop;
    };
    EXPECT_GT(largestPop(1), 0.9f) << "without antialiasing";
    EXPECT_LT(largestPop(4), 0.5f);
}

TEST(Outlines, LeaveTheFloorsOwnPatternSharp) {
    ByteImage stripes(2, 1, glm::u8vec4(255));
    stripes.at(1, 0) = glm::u8vec4(0);
    Material floor = metalMaterial();
    floor.emissive = blue;
    floor.map(Map::emissive) = {.image = 0, .sampler = {.nearest = true}};
    floor.map(Map::emissive).uvTransform[0][0] = 30;
    SceneBuilder builder = redRoom(floor);
    builder.addImage(stripes);
    const vec3 ball(0, 1.2f, -1);
    builder.addSphere(ball, 0.3f, builder.addMaterial(unlitMaterial(green)));
    Rig rig(builder, probeFrom({0, 0.4f, 0.5f}, 64));
    const Camera camera = towardImageOf(ball, {0, 1.2f, 2}, 0.25f);
    const RadianceImage plain = draw(rig, camera, 1);
    const RadianceImage smooth = draw(rig, camera, 4);
    vec3 change(0);
    for (size_t i = 0; i < plain.pixels.size(); ++i) change += glm::abs(plain.pixels[i] - smooth.pixels[i]);
    EXPECT_GT(change.g, 50);
    EXPECT_LT(change.b, 0.2f * change.g);
}

TEST(Outlines, LeaveNoGhostOnTheWallBehind) {
    SceneBuilder builder = redRoom();
    builder.addBox({0, 1.5f, -1}, {0.3f, 3, 0.3f}, builder.addMaterial(unlitMaterial(green)));
    Rig rig(builder, probeFrom({0, 1.5f, 1}, 64));
    // From the capture point the pillar hides this part of the wall. From the side it does not.
    EXPECT_TRUE(isAllNear(draw(rig, towardImageOf({0, 1.5f, -3}, {2.9f, 1, -1.5f}, 0.15f), 1), red, 0.25f));
}

TEST(Outlines, APoleIsNoDeeperThanItIsWide) {
    SceneBuilder builder = redRoom();
    builder.addBox({0, 1.5f, -1}, {0.06f, 3, 0.06f}, builder.addMaterial(unlitMaterial(green)));
    Rig rig(builder, probeFrom({0, 1.5f, 1}, 256));
    EXPECT_TRUE(isNear(rig.look({2, 1, -1.2f}, {0, -1, -1.2f}), red, 0.02f));
    EXPECT_TRUE(isNear(rig.look({0, 1, 1}, {0, -1, -1}), green, 0.02f));
}

TEST(Outlines, WhatIsNearlyOpaqueIsReflectedWhereItStands) {
    for (const float alpha : {0.9f, 0.1f}) {
        SceneBuilder builder = redRoom();
        Material shade = unlitMaterial(green);
        shade.alphaMode = AlphaMode::blend;
        shade.baseColor.a = alpha;
        builder.addSphere({0, 1.2f, -1}, 0.3f, builder.addMaterial(shade));
        Rig rig(builder, probeFrom({1, 0.8f, 0.5f}, 64));
        EXPECT_TRUE(
            isNear(rig.look({0, 1.2f, 2}, {0, -1.2f, -1}), alpha > 0.5f ? glm::mix(red, green, alpha) : red, 0.02f));
    }
}

}  // namespace
}  // namespace mirrorbox
