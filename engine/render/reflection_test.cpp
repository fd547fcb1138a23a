// Which probe serves a surface, and where its reflection lands.
#include "engine/probes/lookup.h"
#include "engine/probes/view_colors.h"
#include "engine/render/testing/rig.h"

namespace mirrorbox {
namespace {

const Look classic{classicShading};
const vec3 roomSize{4, 3, 4};

/// Its floor is a mirror, `floorLift` above the bottom of its box.
void addMirrorRoom(SceneBuilder& builder, vec3 center, vec3 color, float floorLift = 0) {
    const int wall = builder.addMaterial(unlitMaterial(color));
    builder.addRoom(center - vec3(0, 0.01f, 0), roomSize + vec3(0, 0.02f, 0), {wall, wall, wall, -1, wall, wall});
    builder.addFloor(center + vec3(0, floorLift - 1.5f, 0), {4, 4}, builder.addMaterial(metalMaterial()));
}

/// Each wall has its own colour, and a white pillar stands on the mirror floor.
void addPillarRoom(SceneBuilder& builder, int parent = -1) {
    std::array<int, 6> walls{};
    const vec3 colors[] = {red, green, blue, vec3(0), red + green, green + blue};
    for (int i = 0; i < 6; ++i) walls[i] = builder.addMaterial(i == 3 ? metalMaterial() : unlitMaterial(colors[i]));
    builder.addRoom({0, 1.5f, 0}, {6, 3, 6}, walls, parent);
    builder.addBox({0.5f, 1.5f, -1.2f}, {0.6f, 3, 0.6f}, builder.addMaterial(unlitMaterial(white)), parent);
}

/// Under 1% of any other colour. It may be dimmer: where a mirror meets a wall, the cube holds some of the mirror.
testing::AssertionResult showsOnly(const RadianceImage& image, vec3 primary) {
    for (const vec3 pixel : image.pixels) {
        if (auto result = isNear(pixel, primary * std::max(glm::dot(pixel, primary), 0.5f), 0.01f); !result)
            return result;
    }
    return testing::AssertionSuccess();
}

vec3 linear(vec3 srgb) {
    return glm::pow((srgb + 0.055f) / 1.055f, vec3(2.4f));
}

TEST(Tier, APoolShowsTheSkyAndNotTheCrate) {
    SceneBuilder builder;
    builder.addFloor(vec3(0), {40, 40}, builder.addMaterial(metalMaterial()));
    builder.addRoom({0, 2, 0}, vec3(1), builder.addMaterial(unlitMaterial(red)));
    Rig rig(builder, documentOf({probeAt({0, 2, 0}, vec3(1))}));
    Look fault = classic;
    fault.shading.tier = Tier::nearest;
    EXPECT_TRUE(isNear(rig.look({9, 2, 9}, {6, 0, 6}), blue, 0.01f));
    EXPECT_TRUE(isNear(rig.look({9, 2, 9}, {6, 0, 6}, classic), blue, 0.01f));
    EXPECT_TRUE(isNear(rig.look({9, 2, 9}, {6, 0, 6}, fault), red, 0.01f));
}

TEST(Tier, AFloorOnTheFaceOfTheBoxIsCovered) {
    for (const float lift : {-0.001f, 0.0f, 0.001f}) {
        SceneBuilder builder;
        addMirrorRoom(builder, {0, 1.5f, 0}, red, lift);
        Rig rig(builder, documentOf({probeAt({0, 1.5f, 0}, roomSize)}));
        Camera above = lookAt({0, 2, 0}, vec3(0), 0.01f);  // All its rays run along an axis.
        above.halfHeight = 2;
        EXPECT_TRUE(isAllNear(rig.draw(above), red, 0.01f)) << lift;
        EXPECT_TRUE(isAllNear(rig.draw(above, classic), red, 0.01f)) << lift;
        EXPECT_TRUE(showsOnly(rig.draw(lookAt({1.95f, 0.1f, 1.95f}, {2, lift, 2}, 0.001f)), red)) << lift;
    }
}

TEST(Blend, OverlappingBoxesLeaveNoDarkBand) {
    SceneBuilder builder;
    builder.addFloor(vec3(0), {20, 20}, builder.addMaterial(metalMaterial()));
    Rig rig(builder,
            documentOf({probeAt({-1, 1, 0}, vec3(4)), probeAt({1, 1, 0}, vec3(4)), probeAt({0, 1, 1}, vec3(4))}, 32, 3),
            evenSky(white));
    for (const Look look : {Look(), classic})
        EXPECT_TRUE(isAllNear(rig.draw(lookAt({0, 10, 0}, vec3(0), 0.1f), look), white, 0.005f));
}

TEST(Blend, NothingLeaksThroughAWall) {
    SceneBuilder builder;
    addMirrorRoom(builder, {-2.05f, 1.5f, 0}, red);
    addMirrorRoom(builder, {2.05f, 1.5f, 0}, green);
    builder.addQuad({0, 1.5f, 2.1f}, {4.05f, 0, 0}, {0, 1.5f, 0}, builder.addMaterial(metalMaterial()));
    Rig rig(builder, documentOf({probeAt({-2.05f, 1.5f, 0}, roomSize), probeAt({2.05f, 1.5f, 0}, roomSize)}));
    EXPECT_TRUE(showsOnly(rig.draw(lookAt({-1.5f, 1, 0}, {-0.05f, 0, 0}, 0.01f)), red));
    EXPECT_TRUE(showsOnly(rig.draw(lookAt({1.5f, 1, 0}, {0.05f, 0, 0}, 0.01f)), green));
    EXPECT_TRUE(isAllNear(rig.draw(lookAt({0, 1.5f, 4}, {0, 1.5f, 2}, 0.01f)), blue, 0.01f)) << "the outer face";
    EXPECT_GT(rig.look({-1.5f, 1, 0}, {-0.1f, 0, 0}, classic).g, 0.1f) << "the classic rules do leak";
}

TEST(Blend, ADoorwayShowsNoSky) {
    for (const Material& sill : {metalMaterial(), matteMaterial(white)}) {
        SceneBuilder builder;
        const int wall = builder.addMaterial(unlitMaterial(red));
        builder.addRoom({0, 1.5f, 0}, {8.4f, 3, 4}, {wall, wall, wall, builder.addMaterial(sill), wall, wall});
        builder.addWall({0, 1.5f, 0}, {0.4f, 3, 4}, {.offset = 0.8f}, wall);
        Rig rig(builder, documentOf({probeAt({-2.2f, 1.5f, 0}, roomSize), probeAt({2.2f, 1.5f, 0}, roomSize)}));
        EXPECT_TRUE(showsOnly(rig.draw(lookAt({-1, 1, 0.8f}, {0, 0, 0.8f}, 0.01f)), red));
    }
}

TEST(Blend, EachOfSixteenRoomsOnOneFloorShowsItsOwnColour) {
    SceneBuilder builder;
    builder.addFloor({6.3f, 0, 6.3f}, {17, 17}, builder.addMaterial(metalMaterial()));
    const auto colorOf = [](int room) { return vec3(room % 4, room >> 2, 0) / 3.0f; };
    std::vector<Probe> probes;
    for (int room = 0; room < 16; ++room) {
        probes.push_back(probeAt(vec3(room % 4, 0, room >> 2) * 4.2f + vec3(0, 1.5f, 0), roomSize));
        const int wall = builder.addMaterial(unlitMaterial(colorOf(room)));
        builder.addRoom(probes.back().center, roomSize, {wall, wall, wall, -1, wall, wall});
    }
    Rig rig(builder, documentOf(probes, 16, 1));
    for (int room = 0; room < 16; ++room) {
        EXPECT_TRUE(
            isNear(rig.look(probes[room].center, probes[room].center + vec3(1, -1.5f, 1)), colorOf(room), 0.01f));
    }
}

TEST(Blend, TheGpuAndTheCpuGiveTheSameShares) {
    SceneBuilder builder;
    builder.addFloor(vec3(0), {12, 12}, builder.addMaterial(metalMaterial()));
    ProbeDocument document =
        documentOf({probeAt({-1, 1, 0}, {5, 3, 4}), probeAt({2, 1, 1}, {3, 4, 5}), probeAt({-1, 0.4f, 0}, vec3(1.5f))});
    document.probes[1].rotation = glm::angleAxis(0.5f, vec3(0, 1, 0));
    document.margin = 0.5f;
    Rig rig(builder, document);
    const Rays rays(*rig.scene, restPose(*rig.scene));
    Camera above = lookAt({0, 5, 0}, vec3(0), 0.1f);
    above.halfHeight = 5;
    for (const Shading shading :
         {Shading(), Shading{.blend = Blend::equal}, classicShading, Shading{.tier = Tier::nearest}}) {
        const ProbeLookup lookup(rays, worldProbes(document, *rig.scene, rays.pose()), shading);
        const RadianceImage image = rig.draw(above, {shading, View::probes});
        for (int i = 0; i < 48 * 48; ++i) {
            const vec3 point =
                above.rayThrough((vec2(i % 48, i / 48) + 0.5f) / 48.0f, 1).at(5);  // NOLINT(*-integer-division)
            const Coverage coverage = lookup.coverage(point, {0, 1, 0});
            vec3 expected = coverage.sky * linear(tierSkyColor);
            for (const ProbeShare& share : coverage.probes) expected += share.share * linear(probeColor(share.probe));
            ASSERT_TRUE(isNear(image.pixels[i], expected, 0.01f)) << i;
        }
    }
}

TEST(Parallax, StripesMeetTheirMirrorImageFromAnOffCentreCapture) {
    SceneBuilder builder;
    addMirrorRoom(builder, {0, 1.5f, 0}, red);
    builder.addQuad({1, 1.5f, -1.999f}, {0.5f, 0, 0}, {0, 1.5f, 0}, builder.addMaterial(unlitMaterial(green)));
    Rig rig(builder, documentOf({probeAt({0, 1.5f, 0}, roomSize, vec3(-1.2f, 2.2f, 0.9f))}, 128));
    constexpr float texel = 2.9f * 2 / 128;
    for (const Look look : {Look(), classic}) {
        EXPECT_TRUE(isNear(rig.look({0.5f - texel, 1, 1}, {0.5f - texel, 0, -1}, look), red, 0.05f));
        EXPECT_TRUE(isNear(rig.look({0.5f + texel, 1, 1}, {0.5f + texel, 0, -1}, look), green, 0.05f));
    }
}

TEST(Parallax, DepthFindsAPillarWhereTheBoxCannot) {
    SceneBuilder builder;
    addPillarRoom(builder);
    Rig rig(builder, documentOf({probeAt({0, 1.5f, 0}, {6, 3, 6}, vec3(-1.5f, 1.5f, 1))}, 64));
    EXPECT_TRUE(isNear(rig.look({0.5f, 1, 2}, {0.5f, 0, 0.5f}), white, 0.02f));
    EXPECT_TRUE(isNear(rig.look({0.5f, 1, 2}, {0.5f, 0, 0.5f}, classic), green + blue, 0.02f));
}

TEST(Parallax, ARayOverARooflessWallReachesTheSky) {
    SceneBuilder builder;
    const int wall = builder.addMaterial(unlitMaterial(red));
    builder.addRoom({0, 1.5f, 0}, roomSize, {wall, wall, -1, wall, wall, wall});
    builder.addFloor({1.5f, 2.5f, 0}, {0.4f, 0.4f}, builder.addMaterial(metalMaterial()));
    Rig rig(builder, documentOf({probeAt({0, 1.5f, 0}, roomSize, vec3(0, 1, 0))}, 64),
            skyOf([](vec3 direction) { return vec3(0, direction.y, 1); }));
    EXPECT_TRUE(isNear(rig.look({1.9f, 2.6f, 0}, {1.5f, 2.5f, 0}), vec3(0, glm::normalize(vec2(4, 1)).y, 1), 0.02f));
}

TEST(Parallax, ARayGoesOnToWhatStandsOutsideTheBox) {
    SceneBuilder builder;
    builder.addFloor(vec3(0), {4, 4}, builder.addMaterial(metalMaterial()));
    builder.addBox({0, 4, -9}, {1, 8, 1}, builder.addMaterial(unlitMaterial(red)));
    Rig rig(builder, documentOf({probeAt({0, 1.5f, 0}, roomSize, vec3(0.8f, 1.5f, 0))}, 256));
    for (const float x : {-0.4f, 0.0f, 0.4f}) EXPECT_TRUE(isNear(rig.look({0, 1, 2}, {x, -5, -8.5f}), red, 0.02f)) << x;
    EXPECT_TRUE(isNear(rig.look({0, 1, 2}, {0.8f, -5, -8.5f}), blue, 0.02f));
}

TEST(Parallax, ATurnedMovedOrScaledLevelLooksTheSame) {
    const auto render = [](float degrees, float scale, vec3 shift) {
        const quat turn = glm::angleAxis(glm::radians(degrees), vec3(0, 1, 0));
        const auto moved = [&](vec3 point) { return shift + turn * point * scale; };
        SceneBuilder builder;
        addPillarRoom(builder, builder.addNode("level", glm::scale(placed(shift, degrees), vec3(scale))));
        Probe probe = probeAt(moved({0, 1.5f, 0}), vec3(6, 3, 6) * scale, moved({0, 1.5f, 2}));
        probe.rotation = turn;
        return Rig(builder, documentOf({probe}, 128))
            .draw(lookAt(moved({0, 1.2f, 2.8f}), moved({0.3f, 0, 0}), 0.01f * scale));
    };
    const RadianceImage plain = render(0, 1, vec3(0));
    EXPECT_LT(meanDifference(render(30, 1, {900, 40, -1400}), plain), 0.01f);
    EXPECT_LT(meanDifference(render(30, 0.01f, vec3(0)), plain), 0.01f);
    EXPECT_LT(meanDifference(render(30, 1000, vec3(0)), plain), 0.01f);
}

}  // namespace
}  // namespace mirrorbox
