// Direct and diffuse light, glass, and what culling may leave out.
#include <random>

#include "engine/render/culling.h"
#include "engine/render/testing/rig.h"
#include "engine/scene/rays.h"

namespace mirrorbox {
namespace {

Material glass() {
    return {.metallic = 0, .roughness = 0, .transmission = 1};
}

TEST(Lights, FollowGltfUnitsAndCastShadows) {
    for (const LightType type : {LightType::directional, LightType::point, LightType::spot}) {
        SceneBuilder builder;
        const int matte = builder.addMaterial(matteMaterial(white));
        builder.addFloor(vec3(0), {10, 10}, matte);
        builder.addBox({0.75f, 0.5f, 0}, {0.8f, 0.1f, 0.8f}, matte);
        builder.addLight({.type = type, .intensity = vec3(8), .innerCone = 0.6f, .outerCone = 0.7f}, {0, 2, 0});
        Rig rig(builder, documentOf({}), evenSky(vec3(0)));
        const float irradiance = type == LightType::directional ? 8 : 8 / 4;
        EXPECT_TRUE(isNear(rig.look({0, 1, 2}, vec3(0)), vec3(irradiance / pi), 0.01f));
        EXPECT_TRUE(isNear(rig.look({0.9f, 0.2f, 2}, {0.9f, 0, 0}), vec3(0), 0.001f));
        EXPECT_EQ(rig.look({0, 1, 0}, {-3, 0, 0}).r == 0, type == LightType::spot);
    }
}

TEST(Lights, SeveralSunsAndLampsAddUp) {
    SceneBuilder builder;
    builder.addFloor(vec3(0), {10, 10}, builder.addMaterial(matteMaterial(white)));
    builder.addLight({.intensity = 4 * pi * red}, {0, 2, 0});
    for (const vec3 color : {green, blue})
        builder.addLight({.type = LightType::directional, .intensity = pi * color}, vec3(0));
    EXPECT_TRUE(isNear(Rig(builder, documentOf({}), evenSky(vec3(0))).look({0, 1, 2}, vec3(0)), white, 0.01f));
}

TEST(Lights, TwinsEachLightTheirOwnEndOfARoom) {
    SceneBuilder builder;
    const int matte = builder.addMaterial(matteMaterial(vec3(0.1f)));
    const vec3 size(12, 3, 3);
    builder.addRoom(vec3(0), size,
                    {builder.addMaterial(unlitMaterial(red)), builder.addMaterial(unlitMaterial(green)), matte, matte,
                     matte, matte});
    builder.addBox(vec3(0), {0.2f, 3, 3}, matte);
    Rig rig(builder, documentOf({probeAt(vec3(0), size, vec3(4, 0, 0)), probeAt(vec3(0), size, vec3(-4, 0, 0))}));
    const vec3 right = rig.look({4, 0, 0}, {5, -1.5f, 0});
    const vec3 left = rig.look({-4, 0, 0}, {-5, -1.5f, 0});
    EXPECT_GT(right.r, 20 * right.g);
    EXPECT_NEAR(left.g, right.r, 0.02f * right.r);
}

TEST(Lights, ABulbModelledAroundALightDoesNotPutItOut) {
    SceneBuilder builder;
    builder.addFloor(vec3(0), {2, 2}, builder.addMaterial(matteMaterial(white)));
    builder.addSphere({0, 1, 0}, 0.2f, builder.addMaterial(matteMaterial(white, white)));
    builder.addLight({.intensity = vec3(pi)}, {0, 1, 0});
    EXPECT_TRUE(isNear(Rig(builder, documentOf({}), evenSky(vec3(0))).look({0, 1, 2}, vec3(0)), white, 0.01f));
}

TEST(Lights, TheSkysSunCountsOnceAndShowsInAMirror) {
    SceneBuilder builder;
    builder.addFloor({-2, 0, 0}, {4, 4}, builder.addMaterial(matteMaterial(vec3(0.1f))));
    builder.addFloor({2, 0, 0}, {4, 4}, builder.addMaterial(metalMaterial()));
    const Sun sun{.direction = glm::normalize(vec3(0, 1, 1)), .irradiance = vec3(10)};
    Rig rig(builder, documentOf({probeAt({-2, 1, 0}, {4, 2, 4})}), skyOf([](vec3) { return vec3(0); }, sun));
    EXPECT_TRUE(isNear(rig.look({-2, 1, 1}, {-2, 0, 0}), vec3(0.1f * 10 * sun.direction.y / pi), 0.01f));
    EXPECT_GT(rig.look({2, 1, -1}, {2, 0, 0}).r, 1000);
    EXPECT_GT(rig.look({0, 1, 0}, {0, 2, 1}).r, 1000);
}

TEST(Lights, ASealedRoomStaysDarkAndAWindowLightsIt) {
    const auto floorOf = [](const Material& roof) {
        SceneBuilder builder;
        const int wall = builder.addMaterial(matteMaterial(vec3(0.8f)));
        builder.addRoom({0, 1.5f, 0}, {4, 3, 4}, {wall, wall, builder.addMaterial(roof), wall, wall, wall});
        const Sun sun{.direction = glm::normalize(vec3(0.2f, 1, 0.3f)), .irradiance = vec3(10, 0, 0)};
        Rig rig(builder, documentOf({probeAt({0, 1.5f, 0}, {4, 3, 4})}, 32, 3), skyOf([](vec3) { return blue; }, sun));
        return rig.look({0, 1, 1}, vec3(0));
    };
    EXPECT_TRUE(isNear(floorOf(matteMaterial(white)), vec3(0), 0.005f));
    const vec3 lit = floorOf(glass());
    EXPECT_GT(lit.r, 2);
    EXPECT_GT(lit.b, 0.2f);
}

TEST(Lights, NoneCreepsInAlongTheEdgesOfARoom) {
    SceneBuilder builder;
    const int matte = builder.addMaterial(matteMaterial(vec3(0.5f)));
    builder.addRoom({0, 1.5f, 0}, {6, 3, 6}, {matte, matte, matte, -1, matte, matte});
    builder.addFloor(vec3(0), {9, 9}, matte);
    const Sun sun{.direction = glm::normalize(vec3(0.4f, 1, 0.7f)), .irradiance = vec3(10)};
    Rig rig(builder, documentOf({probeAt({0, 1.5f, 0}, {6, 3, 6})}), skyOf([](vec3) { return blue; }, sun));
    for (const vec3 corner : {vec3(3, 0, 3), vec3(-3, 0, -3)}) {
        rig.renderer.draw({.camera = lookAt({0, 1.5f, 0}, corner, 0.01f), .size = ivec2(96), .msaa = 4});
        EXPECT_TRUE(isAllNear(rig.renderer.readRadiance(), vec3(0), 0.02f));
    }
}

TEST(Materials, WhiteOnesVanishInAWhiteFurnace) {
    for (const Material& material :
         {metalMaterial(white, 0.5f), metalMaterial(white, 1), Material{.metallic = 0, .roughness = 0.3f},
          Material{.metallic = 0, .clearcoat = 1}, glass()}) {
        SceneBuilder builder;
        builder.addSphere(vec3(0), 1, builder.addMaterial(material));
        Rig rig(builder, documentOf({}), evenSky(white));
        EXPECT_TRUE(isAllNear(rig.draw(lookAt({0, 0, 3}, vec3(0), 0.1f)), white, 0.01f));
    }
}

TEST(Materials, ARoughNonMetalLosesLittleByReflectingItsIrradiance) {
    for (const float roughness : {0.7f, 0.8f, 1.0f}) {
        SceneBuilder builder;
        builder.addSphere(vec3(0), 1,
                          builder.addMaterial({.baseColor = {0, 0, 0, 1}, .metallic = 0, .roughness = roughness}));
        Rig rig(builder, documentOf({}), skyOf([](vec3 direction) { return 1.0f + direction; }));
        const Camera camera = lookAt({0, 0, 3}, vec3(0), 0.1f);
        EXPECT_LT(meanDifference(rig.draw(camera), rig.draw(camera, {{.lod = Lod::bias}})), 0.004f) << roughness;
    }
}

TEST(Materials, ARoughnessMapThatIsOnlyPartlySmoothStillMirrors) {
    SceneBuilder builder;
    ByteImage halves(2, 1, glm::u8vec4(255, 255, 0, 255));
    halves.at(1, 0) = {255, 0, 255, 255};
    Material floor = metalMaterial(white, 1);
    floor.map(Map::metallicRoughness) = {.image = builder.addImage(halves), .sampler = {.nearest = true}};
    builder.addQuad(vec3(0), {2, 0, 0}, {0, 0, -2}, builder.addMaterial(floor));
    builder.addBox({1, 0.5f, -1}, vec3(0.4f), builder.addMaterial(unlitMaterial(red)));
    Rig rig(builder, documentOf({probeAt({0, 1.5f, 0}, {4, 3, 4}, vec3(0.5f, 0.5f, 0.5f))}, 64));
    EXPECT_TRUE(isNear(rig.look({1, 1, 1.5f}, {1, -0.5f, -0.8f}), red, 0.02f));
}

TEST(Materials, GlassFollowsFresnelAndItsIndex) {
    for (const float ior : {1.33f, 1.5f}) {
        SceneBuilder builder;
        Material pane = glass();
        pane.ior = ior;
        builder.addFloor(vec3(0), {4, 4}, builder.addMaterial(pane));
        Rig rig(builder, documentOf({}), skyOf([](vec3 direction) { return direction.y > 0 ? red : green; }));
        const float f0 = (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1));
        EXPECT_TRUE(isNear(rig.look({0, 2, 0}, vec3(0)), {f0, 1 - f0, 0}, 0.003f));
        EXPECT_GT(rig.look({0, 0.2f, 1.5f}, vec3(0)).r, 0.4f);
    }
}

TEST(Materials, AMaskCutsHolesInASurfaceAndItsShadow) {
    SceneBuilder builder;
    ByteImage halves(2, 1, glm::u8vec4(255));
    halves.at(1, 0).a = 0;
    Material masked = unlitMaterial(red);
    masked.alphaMode = AlphaMode::mask;
    masked.map(Map::baseColor) = {.image = builder.addImage(halves), .sampler = {.nearest = true}};
    builder.addQuad({0, 1, 0}, {1, 0, 0}, {0, 0, -1}, builder.addMaterial(masked));
    builder.addFloor(vec3(0), {4, 4}, builder.addMaterial(matteMaterial(white)));
    builder.addLight({.type = LightType::directional, .intensity = vec3(pi)}, vec3(0));
    Rig rig(builder, documentOf({probeAt({0, 5, 0}, vec3(1))}), evenSky(vec3(0)));
    EXPECT_TRUE(isNear(rig.look({-0.5f, 2, 0}, {-0.5f, 0, 0}), red, 0.01f));
    EXPECT_TRUE(isNear(rig.look({0.5f, 2, 0}, {0.5f, 0, 0}), white, 0.01f));
    EXPECT_TRUE(isNear(rig.look({-0.5f, 0.5f, 0}, {-0.5f, 0, 0}), vec3(0), 0.01f));
}

TEST(Culling, DropsMuchButNothingThatARayFinds) {
    std::mt19937 random(1);
    const auto within = [&](float size) {
        std::uniform_real_distribution<float> part(-size, size);
        return vec3{part(random), part(random), part(random)};
    };
    SceneBuilder builder;
    for (int i = 0; i < 300; ++i) builder.addBox(within(10), glm::abs(within(5)) + 0.1f, builder.addMaterial({}));
    const auto scene = std::make_shared<Scene>(builder.build());
    const Geometry geometry(scene, std::vector(300, 0));
    const Rays rays(*scene, restPose(*scene));
    size_t drawn = 0;
    size_t inFrustum = 0;
    for (int view = 0; view < 20; ++view) {
        const Camera camera = lookAt(within(12), within(2), 1e-4f);
        const DrawList list = cull(geometry, cameraViewpoint(camera, {96, 48}));
        drawn += list.opaque.size();
        inFrustum += cull(geometry, cameraViewpoint(camera, {96, 48}), {.occlusionFrom = SIZE_MAX}).opaque.size();
        std::vector<bool> kept(300);
        for (const Draw& draw : list.opaque) kept[draw.material] = true;
        for (int y = 0; y < 48; ++y) {
            for (int x = 0; x < 96; ++x) {
                const auto hit = rays.trace(camera.rayThrough((vec2(x, y) + 0.5f) / vec2(96, 48), 2), infinity,
                                            {.backFaces = false});
                ASSERT_TRUE(hit ? kept[hit->material] : !list.skyHidden);
            }
        }
    }
    EXPECT_LT(drawn, inFrustum * 2 / 3);
}

}  // namespace
}  // namespace mirrorbox
