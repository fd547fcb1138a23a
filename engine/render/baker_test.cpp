#include "engine/core/testing/error_message.h"
#include "engine/probes/library.h"
#include "engine/render/bake_queue.h"
#include "engine/render/testing/rig.h"

namespace mirrorbox {
namespace {

vec3 middleOf(const BakedProbe& probe, int face) {
    const RadianceImage& image = probe.mips.front().faces[face];
    return image.at(image.width / 2, image.height / 2);
}

/// A lit hall of matte walls.
SceneBuilder hall() {
    SceneBuilder builder;
    builder.addRoom({0, 1.5f, 0}, {8, 3, 4}, builder.addMaterial(matteMaterial({0.7f, 0.5f, 0.3f})));
    builder.addLight({.intensity = vec3(5)}, {-2, 2, 0});
    return builder;
}

ProbeDocument hallProbes(int count) {
    std::vector<Probe> probes;
    probes.reserve(count);
    const float length = 8.0f / static_cast<float>(count);
    for (int i = 0; i < count; ++i)
        probes.push_back(probeAt({(static_cast<float>(i) + 0.5f) * length - 4, 1.5f, 0}, {length, 3, 4}));
    return documentOf(probes, 16, 3);
}

TEST(Baker, CubesHaveTheirFacesInPlaceAndNoSeams) {
    const auto sky = [](vec3 direction) { return 0.5f + 0.5f * direction; };
    SceneBuilder builder;
    builder.addSphere(vec3(0), 0.1f, builder.addMaterial(metalMaterial()));
    Rig rig(builder, documentOf({probeAt(vec3(0), vec3(4))}, 64, 1), skyOf(sky));
    const BakedProbe baked = rig.renderer.readProbe(0);
    const vec3 axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (int face = 0; face < 6; ++face) {
        EXPECT_TRUE(isNear(middleOf(baked, face), sky(axes[face]), 0.02f));
        EXPECT_TRUE(isNear(rig.look(axes[face] + 0.001f, vec3(0)), sky(axes[face]), 0.05f))
            << "through the real sampler";
    }
    // Filtering only scales a linear sky's slope: by 2/3 in the last mip, which is a cosine lobe.
    for (const CubeMip& mip : baked.mips) {
        const int size = mip.faces[0].width;
        const float slope = mip.roughness == 1 ? 2.0f / 3 : 2 * mip.faces[0].at(size / 2, size / 2).r - 1;
        for (int i = 0; i < 6 * size * size; ++i) {
            const ivec3 at(i % size, i / size % size, i / size / size);
            const vec3 direction =
                glm::normalize(glsl::Library().faceDirection(at.z, (vec2(at) + 0.5f) / static_cast<float>(size)));
            ASSERT_TRUE(isNear(mip.faces[at.z].at(at.x, at.y), sky(slope * direction), 0.025f)) << size;
        }
    }
}

TEST(Baker, AMirrorIsRightFromTheFirstFrame) {
    SceneBuilder builder;
    builder.addFloor(vec3(0), {4, 4}, builder.addMaterial(metalMaterial()));
    Rig rig(builder, documentOf({probeAt({0, 1, 0}, {4, 2, 4})}, 32, 3), evenSky(white), false);
    do {
        ASSERT_TRUE(isNear(rig.look({0, 1, 1}, vec3(0)), white, 0.005f));
        rig.renderer.bakeFor(0);
    } while (rig.renderer.bakeStatus().busy);
    EXPECT_TRUE(isNear(rig.look({0, 1, 1}, vec3(0)), white, 0.005f));
}

TEST(Baker, AChromeBallInACaptureShowsItsSurroundings) {
    SceneBuilder builder;
    builder.addRoom(vec3(0), vec3(6), builder.addMaterial(unlitMaterial(red)));
    builder.addSphere({2, 0, 0}, 0.5f, builder.addMaterial(metalMaterial()));
    Rig rig(builder, documentOf({probeAt(vec3(0), vec3(6))}));
    EXPECT_TRUE(isNear(middleOf(rig.renderer.readProbe(0), 0), red, 0.02f));
}

TEST(Baker, GlowingWallsTendToTheirLimitAndNeverPassIt) {
    SceneBuilder builder;
    builder.addRoom(vec3(0), {6, 3, 4}, builder.addMaterial(matteMaterial(vec3(0.5f), white)));
    for (const int bounces : {1, 2, 3, 8}) {
        Rig rig(builder, documentOf({probeAt(vec3(0), {6, 3, 4})}, 16, bounces));
        const vec3 wall = rig.look(vec3(0), {3, 0.5f, 1});
        EXPECT_TRUE(isNear(wall, vec3(2), 0.02f)) << bounces;
        EXPECT_LE(largest(wall), 2.002f) << bounces;
    }
}

TEST(Baker, BakingAgainOrInAnotherOrderChangesNothing) {
    ProbeDocument document = hallProbes(2);
    Rig rig(hall(), document);
    const BakedProbe first = rig.renderer.readProbe(0);
    for (int i = 0; i < 10; ++i) {
        rig.renderer.invalidate(i % 3 - 1);
        rig.renderer.bake();
    }
    EXPECT_TRUE(sameCubes(rig.renderer.readProbe(0), first));
    std::swap(document.probes[0], document.probes[1]);
    EXPECT_TRUE(sameCubes(Rig(hall(), document).renderer.readProbe(1), first));
}

TEST(Baker, CubesHoldRadianceWhateverIsShown) {
    SceneBuilder builder;
    builder.addRoom(vec3(0), vec3(4), builder.addMaterial(unlitMaterial(vec3(4))));
    Rig rig(builder, documentOf({probeAt(vec3(0), vec3(4)), probeAt({1, 0, 0}, vec3(2))}));
    rig.renderer.draw({.camera = lookAt({-1, 0, 0}, vec3(0), 0.1f),
                       .size = ivec2(32),
                       .split = Split{{.view = View::tier}},
                       .exposure = 3,
                       .chromeBalls = true});
    rig.renderer.drawUnfoldedCube(0, 1, 8);
    rig.renderer.invalidate();
    rig.renderer.bake();
    for (const CubeMip& mip : rig.renderer.readProbe(0).mips) EXPECT_TRUE(isAllNear(mip.faces[0], vec3(4), 0.01f));
}

TEST(Baker, AChangeMakesStaleTheProbesThatItAffects) {
    SceneBuilder builder;
    const int wall = builder.addMaterial(matteMaterial(vec3(0.5f)));
    for (const float x : {0.0f, 20.0f}) builder.addRoom({x, 0, 0}, vec3(4), wall);
    const int crate = builder.addBox({1, 0, 0}, vec3(0.5f), builder.addMaterial(unlitMaterial(red)));
    ProbeDocument document = documentOf({probeAt(vec3(0), vec3(4)), probeAt({20, 0, 0}, vec3(4))}, 64);
    Rig rig(builder, document);
    const auto staleAfter = [&](const ProbeDocument& edited) {
        rig.renderer.setDocument(edited);
        std::vector<bool> stale = rig.renderer.bakeStatus().stale;
        while (rig.renderer.bakeStatus().busy) rig.renderer.bakeFor(100);
        return stale;
    };
    document.probes[0].name = "renamed";
    EXPECT_THAT(staleAfter(document), testing::ElementsAre(false, false));
    document.probes[1].capture.y = 1;
    EXPECT_THAT(staleAfter(document), testing::ElementsAre(false, true));
    document.lamps.push_back({.position = {20, 0, 0}, .intensity = 4, .range = 6});
    EXPECT_THAT(staleAfter(document), testing::ElementsAre(false, true));
    EXPECT_GT(middleOf(rig.renderer.readProbe(1), 0).g, 0.1f);
    rig.renderer.setSky(evenSky(green));
    EXPECT_THAT(staleAfter(document), testing::ElementsAre(true, true));

    EXPECT_TRUE(isNear(middleOf(rig.renderer.readProbe(0), 0), red, 0.01f));
    Pose pose = restPose(*rig.scene);
    pose.worldFromNode[crate][3].x -= 2;
    rig.renderer.setPose(pose);
    EXPECT_TRUE(staleAfter(document).front());
    EXPECT_TRUE(isNear(middleOf(rig.renderer.readProbe(0), 1), red, 0.01f));
    document.exclude.push_back(rig.scene->nodes[crate].name);
    staleAfter(document);
    EXPECT_TRUE(isNear(middleOf(rig.renderer.readProbe(0), 1), vec3(0), 0.01f));
}

TEST(Baker, SlicesNeverTearACubeAndEndAsABlockingBakeDoes) {
    ProbeDocument document = hallProbes(32);
    Rig rig(hall(), document);
    BakedProbe serving = rig.renderer.readProbe(3);
    document.ambient = 0.2f;
    rig.renderer.setDocument(document);
    for (int slice = 0; rig.renderer.bakeStatus().busy; ++slice) {
        if (slice == 10) document.probes[3].capture.y = 2;
        if (slice == 40) document.probes.erase(document.probes.begin() + 20);
        rig.renderer.setDocument(document);
        const bool changed = rig.renderer.bakeFor(slice < 80 ? 0 : 100, 3);
        BakedProbe now = rig.renderer.readProbe(3);
        ASSERT_TRUE(changed || sameCubes(now, serving));
        serving = std::move(now);
    }
    Rig blocking(hall(), document);
    for (int i = 0; i < 31; ++i) EXPECT_TRUE(sameCubes(rig.renderer.readProbe(i), blocking.renderer.readProbe(i))) << i;
}

TEST(Baker, AProbeThatLosesItsTwinEndsAsAFreshBakeDoes) {
    const std::function<void(ProbeDocument&)> edits[] = {
        [](auto& d) { d.probes.pop_back(); }, [](auto& d) { d.probes[1].intensity = 2; },
        [](auto& d) { d.probes[1].priority = 1; }, [](auto& d) { d.probes[1].capture.z = 1; }};
    for (const auto& edit : edits) {
        ProbeDocument document = hallProbes(1);
        document.probes.push_back(document.probes[0]);
        document.probes[1].capture.x = -3;
        Rig rig(hall(), document);
        edit(document);
        rig.renderer.setDocument(document);
        rig.renderer.bake();
        Rig fresh(hall(), document);
        EXPECT_TRUE(sameCubes(rig.renderer.readProbe(0), fresh.renderer.readProbe(0)));
        EXPECT_EQ(rig.look({0, 1, 0}, {3, 0, 0}), fresh.look({0, 1, 0}, {3, 0, 0}));
    }
}

TEST(Baker, TooManyProbesAreRefusedAndChangeNothing) {
    Rig rig(hall(), hallProbes(2));
    EXPECT_THAT(errorMessage([&] { rig.renderer.setDocument(hallProbes(limits::probes + 1)); }),
                testing::HasSubstr("remove some"));
    EXPECT_THAT(rig.renderer.bakeStatus().stale, testing::ElementsAre(false, false));
}

TEST(BakeQueue, AChangeSpreadsOneNeighbourAPass) {
    BakeQueue queue([](int viewer, int source) { return std::abs(viewer - source) <= 1; });
    queue.renumber(std::vector(5, -1), 3);
    while (!queue.takePass().empty()) {
    }
    queue.markChanged(0);
    for (size_t pass = 1; pass <= 3; ++pass) EXPECT_EQ(queue.takePass().size(), pass);
    EXPECT_TRUE(queue.takePass().empty());
}

TEST(BakeQueue, TheFavouriteGoesFirstButStarvesNoOne) {
    BakeQueue queue([](int, int) { return true; });
    queue.renumber(std::vector(3, -1), 2);
    std::vector<BakeStep> steps;
    for (int i = 0; i < 30; ++i) {
        queue.markChanged(2);
        steps.push_back(queue.next(2).value());
        queue.finish();
    }
    EXPECT_EQ(steps[1], (BakeStep{2, 2}));
    EXPECT_THAT(steps, testing::IsSupersetOf({BakeStep{0, 2}, BakeStep{1, 2}}));
}

}  // namespace
}  // namespace mirrorbox
