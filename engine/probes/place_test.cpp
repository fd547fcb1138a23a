// Fitting, finding rooms, measuring, faults, placing, the default light and the first view, on the same few levels.
#include "engine/probes/place.h"

#include "engine/probes/default_light.h"
#include "engine/probes/faults.h"
#include "engine/probes/fit.h"
#include "engine/probes/level.h"
#include "engine/probes/measure.h"
#include "engine/scene/scene_builder.h"
#include "engine/scene/testing/near.h"

namespace mirrorbox {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

/// Builds levels with matte walls and mirror floors, all under one transform.
struct Site {
    explicit Site(const mat4& transform = mat4(1)) : root(builder.addNode("site", transform)) {}

    Site& room(vec3 center, vec3 size, std::initializer_list<int> openSides = {}) {
        std::array sides{matte, matte, matte, mirror, matte, matte};
        for (const int side : openSides) sides[side] = -1;
        builder.addRoom(center, size, sides, root);
        return *this;
    }
    Site& box(vec3 center, vec3 size) {
        builder.addBox(center, size, matte, root);
        return *this;
    }
    /// 8 by 3 by 6, with a wardrobe, a counter, a pillar, a beam and a table.
    Site& furnishedRoom() {
        room({0, 1.5f, 0}, {8, 3, 6}).box({-3.7f, 1.1f, 0}, {0.6f, 2.2f, 2.5f}).box({0, 0.45f, -2.7f}, {7, 0.9f, 0.6f});
        box({2, 1.5f, 1}, {0.5f, 3, 0.5f}).box({1, 2.85f, 0}, {0.3f, 0.3f, 6});
        return box({-1, 0.75f, 1}, {2, 0.06f, 1.2f});
    }
    /// Two rooms, each 4.9 by 3 by 6, on either side of a doorway at x = 0.
    Site& twoRooms() {
        builder.addWall({0, 1.5f, 0}, {0.2f, 3, 6}, {1.2f, 2.1f}, matte, root);
        return room({0, 1.5f, 0}, {10, 3, 6});
    }
    Level level() const {
        Level made;
        made.scene = std::make_shared<const Scene>(builder.build());
        return made;
    }
    std::shared_ptr<const Survey> survey() const { return level().survey(); }

    SceneBuilder builder;
    int matte = builder.addMaterial(matteMaterial(vec3(0.5f)));
    int mirror = builder.addMaterial(metalMaterial());
    int root;
};

const Probe wholeRoom{.name = "room", .center = {0, 1.5f, 0}, .size = {8, 3, 6}, .capture = {0, 1.5f, 0}};

auto isFault(FaultKind kind) {
    return Field(&Fault::kind, kind);
}

/// Expects one fault, and that its fix leaves none.
void expectFixableFault(const Survey& survey, ProbeDocument document, FaultKind kind) {
    const std::vector<Fault> faults = findFaults(survey, document, {});
    ASSERT_THAT(faults, ElementsAre(isFault(kind)));
    applyFix(faults.front(), document);
    EXPECT_THAT(findFaults(survey, document, {}), IsEmpty());
}

TEST(Fit, IgnoresFurnitureFromAnywhereInTheRoom) {
    const auto rays = Site().furnishedRoom().level().rays();
    for (const vec3 from : {vec3(0, 1.5f, 0), vec3(-1, 0.3f, 1), vec3(3.8f, 2.9f, 2.8f), vec3(2, 1, 1)}) {
        const Probe probe = fitRoomAt(*rays, from);
        EXPECT_THAT(probe.center, IsWithin(0.01f, vec3(0, 1.5f, 0))) << from;
        EXPECT_THAT(probe.size, IsWithin(0.01f, vec3(8, 3, 6))) << from;
    }
}

TEST(Fit, FollowsTurnedWallsInAnyUnitAndPlace) {
    for (const float scale : {0.01f, 1.0f, 1000.0f}) {
        const mat4 transform = placed(scale * vec3(900, 40, -1400), 30) * Transform{.scale = vec3(scale)}.matrix();
        const auto rays = Site(transform).furnishedRoom().level().rays();
        const std::optional<Probe> probe = fitRoomUnder(*rays, {transformPoint(transform, {1, 2, -1}), {0, -1, 0}});
        ASSERT_TRUE(probe);
        EXPECT_THAT(probe->size / scale, IsWithin(0.02f, vec3(8, 3, 6)));
        EXPECT_THAT(probe->rotation * vec3(1, 0, 0), IsWithin(0.002f, vec3(std::sqrt(0.75f), 0, -0.5f)));
    }
}

TEST(Fit, StopsAtADoorwayAndWithTheGeometry) {
    EXPECT_THAT(fitRoomAt(*Site().twoRooms().level().rays(), {0.5f, 1, 0}).size, IsWithin(0.01f, vec3(4.9f, 3, 6)));
    const auto shed = Site().room({0, 1.5f, 0}, {8, 3, 6}, {0, 2}).box({0, -0.5f, 0}, {90, 0.9f, 90}).level().rays();
    EXPECT_THAT(fitRoomAt(*shed, {0, 1, 0}).size, IsWithin(0.25f, vec3(8, 3, 6)));
}

TEST(Fit, RefittingMovesOnlyABuriedCapture) {
    const auto rays = Site().furnishedRoom().level().rays();
    EXPECT_EQ(refit(*rays, {.capture = {3, 2, 2}}).capture, vec3(3, 2, 2));
    EXPECT_THAT(refit(*rays, {.capture = {2, 1, 1}}).capture, IsWithin(1.0f, vec3(0, 1.5f, 0)));
}

TEST(Rooms, AreFoundOnEveryFloorAndWithoutARoof) {
    const auto survey = Site().twoRooms().room({0, 4.7f, 0}, {10, 3, 6}).room({12, 1.5f, 0}, {9, 3, 9}, {2}).survey();
    ASSERT_THAT(survey->rooms, SizeIs(4));
    EXPECT_FALSE(survey->rooms[0].roofed());
    EXPECT_THAT(survey->rooms[0].box.size, IsWithin(0.05f, vec3(9, 3, 9)));
    EXPECT_THAT(survey->rooms[1].box.center, IsWithin(0.01f, vec3(0, 4.7f, 0)));
}

TEST(Rooms, AnLShapeIsCoveredAndItsNotchIsNot) {
    const auto survey = Site().room({0, 1.5f, 0}, {10, 3, 10}).box({2, 1.5f, 2}, {6, 3, 6}).survey();
    const auto covered = [&](vec3 point) {
        return std::any_of(survey->rooms.begin(), survey->rooms.end(),
                           [&](auto& room) { return room.box.contains(point); });
    };
    EXPECT_TRUE(covered({4.5f, 1, -4}) && covered({-4, 1, 4.5f}) && covered({-4, 1, -4}));
    EXPECT_FALSE(covered({1, 1, 1}));
}

TEST(Rooms, ACourtyardEndsAtALowerWall) {
    const auto survey = Site()
                            .room({0, 4, 0}, {14, 8, 10}, {2, 4})
                            .box({0, 2, 5.2f}, {14, 4, 0.4f})
                            .box({0, -1, 0}, {60, 1.9f, 60})
                            .survey();
    ASSERT_THAT(survey->rooms, SizeIs(1));
    EXPECT_NEAR(survey->rooms[0].box.floorArea(), 140, 1);
}

TEST(Rooms, TheWaterInAPoolIsNone) {
    Site site;
    site.builder.addFloor({0, 1, 0}, {10, 12}, site.builder.addMaterial({.transmission = 1}));
    EXPECT_THAT(site.room({0, 0.5f, 0}, {10, 1, 12}, {2}).survey()->rooms, IsEmpty());
}

TEST(Rooms, TheInsidesOfObjectsAreNone) {
    Site site;
    site.builder.scene().materials[site.matte].doubleSided = true;
    site.builder.addSphere({5, 0, 0}, 1, site.matte);
    EXPECT_THAT(site.box(vec3(0), vec3(2)).survey()->rooms, IsEmpty());
}

TEST(Measure, IsSmallOnlyForTheRightBox) {
    const auto survey = Site().room({0, 1.5f, 0}, {8, 3, 6}).survey();
    Probe wrong = wholeRoom;
    wrong.size.x = 12;
    const Measurement right = measure(*survey, {.probes = {wholeRoom}}, classicShading);
    EXPECT_LT(right.error, 0.04f);
    EXPECT_NEAR(right.probes.at(0).share, 1, 1e-4f);
    EXPECT_GT(measure(*survey, {.probes = {wrong}}, classicShading).error, 2 * right.error);
    const Measurement none = measure(*survey, {}, classicShading);
    EXPECT_EQ(none.error, 1);
    EXPECT_EQ(none.sky.share, 1);
}

TEST(Measure, RanksTheKindsOfParallax) {
    const auto survey = Site().furnishedRoom().survey();
    const auto error = [&](Parallax parallax) {
        return measure(*survey, {.probes = {wholeRoom}}, {.parallax = parallax}).error;
    };
    EXPECT_LT(error(Parallax::depth), error(Parallax::box));
    EXPECT_LT(error(Parallax::box), error(Parallax::none));
}

TEST(Measure, PaintsSurfacesAndLeavesTheSky) {
    const auto rays = Site().room({0, 1.5f, 0}, {8, 3, 6}, {2}).level().rays();
    const ByteImage image = paintError(*rays, {}, {}, lookAt({0, 2.5f, 2}, {0, 2.5f, 0}, 0.1f), {4, 9});
    EXPECT_EQ(image.at(1, 0).a, 0);
    EXPECT_THAT(vec3(image.at(1, 8)) / 255.0f, IsWithin(0.01f, errorColor(1)));
}

TEST(Faults, EachIsFoundAndFixed) {
    const auto survey = Site().furnishedRoom().survey();
    const auto with = [](auto change) {
        ProbeDocument document{.probes = {wholeRoom}};
        change(document.probes[0]);
        return document;
    };
    EXPECT_THAT(findFaults(*survey, {.probes = {wholeRoom}}, {}), IsEmpty());
    EXPECT_THAT(findFaults(*survey, with([](Probe& p) { p.capture = {-1, 0.3f, 1}; }), {}), IsEmpty());
    expectFixableFault(*survey, with([](Probe& p) { p.capture = {2, 1, 1}; }), FaultKind::buriedCapture);
    expectFixableFault(*survey, with([](Probe& p) { p.size.x = 11; }), FaultKind::leakingBox);
    expectFixableFault(*survey, with([](Probe& p) { p.size.z = 3; }), FaultKind::shortBox);
    expectFixableFault(*survey, {}, FaultKind::uncoveredInterior);
    expectFixableFault(*survey, {.probes = {wholeRoom, wholeRoom}}, FaultKind::uselessProbe);
    expectFixableFault(*survey, {.probes = {wholeRoom, {.center = vec3(50), .capture = vec3(50)}}},
                       FaultKind::uselessProbe);
}

TEST(Faults, ANestedProbeIsNone) {
    const Probe nested{.center = {-1, 1, 1}, .size = {2.5f, 2, 2}, .capture = {-1, 1.2f, 1}};
    EXPECT_THAT(findFaults(*Site().furnishedRoom().survey(), {.probes = {wholeRoom, nested}}, {}), IsEmpty());
}

TEST(Faults, AProbeInACrateOverAPool) {
    Site site;
    site.builder.addFloor(vec3(0), {40, 40}, site.mirror);
    site.builder.addRoom({0, 2, 0}, vec3(1), site.matte);
    const auto survey = site.box({0, 2, 0}, vec3(1.1f)).survey();
    expectFixableFault(*survey, {.probes = {{.center = {0, 2, 0}, .capture = {0, 2, 0}}}}, FaultKind::buriedCapture);
}

TEST(Place, GivesEachRoomAProbeAndLeavesNoFault) {
    const auto survey = Site(placed({500, 0, 0}, 20)).twoRooms().survey();
    for (const Shading shading : {Shading{}, classicShading}) {
        const ProbeDocument document = placeProbes(*survey, {}, {.shading = shading});
        EXPECT_THAT(document.probes, SizeIs(testing::AllOf(testing::Ge(2), testing::Le(4))));
        EXPECT_THAT(findFaults(*survey, document, shading), IsEmpty());
    }
}

TEST(Place, SpendsABudgetOnWhatIsHidden) {
    const auto survey = Site().furnishedRoom().survey();
    const ProbeDocument document = placeProbes(*survey, {}, {.count = 6});
    EXPECT_THAT(document.probes, SizeIs(6));
    EXPECT_LT(measure(*survey, document, {}).error, 0.7f * measure(*survey, {.probes = {wholeRoom}}, {}).error);
    EXPECT_TRUE(std::any_of(document.probes.begin(), document.probes.end(), [](auto& p) {
        return p.capture.y < 0.72f;
    })) << "nothing sees the underside of the table";
    EXPECT_THAT(findFaults(*survey, document, {}), IsEmpty());
    EXPECT_EQ(placeProbes(*Site().furnishedRoom().survey(), {}, {.count = 6}), document);
}

TEST(Place, ImprovesOnTheCentreForBoxProjection) {
    const auto survey = Site().furnishedRoom().survey();
    const ProbeDocument document = placeProbes(*survey, {}, {.shading = classicShading});
    EXPECT_LT(measure(*survey, document, classicShading).error,
              measure(*survey, {.probes = {wholeRoom}}, classicShading).error);
}

TEST(Place, KeepsAnArtistsProbes) {
    const Probe left{.name = "mine", .center = {-2.55f, 1.5f, 0}, .size = {4.9f, 3, 6}, .capture = {-2, 1, 1}};
    const ProbeDocument document =
        placeProbes(*Site().twoRooms().survey(), {.probes = {left}}, {.count = 2, .keep = true});
    ASSERT_THAT(document.probes, SizeIs(2));
    EXPECT_EQ(document.probes[0], left);
    EXPECT_GT(document.probes[1].capture.x, 0);
}

TEST(Place, CanBeCancelled) {
    Progress progress;
    progress.cancel = true;
    EXPECT_THROW(placeProbes(*Site().twoRooms().survey(), {}, {}, &progress), Cancelled);
}

TEST(DefaultLight, LightsEachRoomAlikeInAnyUnit) {
    for (const float scale : {1.0f, 1000.0f}) {
        ProbeDocument document;
        addDefaultLight(*Site(Transform{.scale = vec3(scale)}.matrix()).twoRooms().survey(), document);
        ASSERT_THAT(document.lamps, SizeIs(2));
        const Lamp& lamp = document.lamps.front();
        EXPECT_NEAR(lamp.intensity / std::pow(2.45f * scale, 2.0f), 3, 1.5f) << "the irradiance of the nearest wall";
        EXPECT_NEAR(lamp.range / scale, 5, 1);
    }
}

TEST(DefaultLight, LeavesLitScenesAndObjectsAlone) {
    Site lit;
    lit.builder.addLight({}, {1, 2, 0});
    Site unlit;
    unlit.builder.addRoom({0, 1.5f, 0}, {8, 3, 6}, unlit.builder.addMaterial(unlitMaterial(vec3(0.1f))));
    for (const Site& site : {lit.twoRooms(), unlit, Site().box(vec3(0), vec3(1))}) {
        ProbeDocument document;
        addDefaultLight(*site.survey(), document);
        EXPECT_EQ(document, ProbeDocument());
    }
}

TEST(FirstView, IsInsideARoomAndOutsideAnObject) {
    Level interior = Site().furnishedRoom().level();
    const Camera inside = firstView(interior);
    EXPECT_TRUE(TurnedBox::of(wholeRoom).contains(inside.position));
    EXPECT_GT(interior.rays()->distance({inside.position, inside.forward()}), 1.5f);

    Level object = Site().box({7, 0, 0}, vec3(1)).level();
    const Camera outside = firstView(object);
    EXPECT_TRUE(object.rays()->trace({outside.position, outside.forward()}));
    EXPECT_FALSE(object.rays()->trace(outside.rayThrough({0.5f, 0}, 1)));
}

}  // namespace
}  // namespace mirrorbox
