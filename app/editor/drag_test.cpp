// Handles, drags, snapping and the camera: the editor's geometry.
#include "app/editor/drag.h"

#include <gtest/gtest.h>

#include "app/editor/camera_rig.h"
#include "app/editor/pacing.h"
#include "app/editor/section.h"
#include "engine/scene/scene_builder.h"

namespace mirrorbox {
namespace {

using Kind = Handle::Kind;

Probe hall(vec3 center = {0, 1.5f, 0}) {
    return {.center = center, .size = {8, 3, 6}, .capture = center + vec3(0.4f, 0.1f, -0.3f), .margin = 0.2f};
}

Viewport outside(const Probe& probe) {
    return {lookAt(probe.center + vec3(5, 7, 14), probe.center, 0.05f)};
}

Handle find(Tool tool, Kind kind, Face face, const Probe& probe, const Viewport& viewport) {
    for (const Handle& handle : layOutHandles(tool, probe, viewport)) {
        if (handle.kind == kind && handle.face == face) return handle;
    }
    throw std::runtime_error("no such handle");
}

/// Drags a handle's anchor to where `offset` would put it on screen.
Probe dragged(Tool tool, Kind kind, Face face, const Probe& probe, const Viewport& viewport, vec3 offset,
              const Snapping& snapping = {}) {
    const Handle handle = find(tool, kind, face, probe, viewport);
    Drag drag(tool, handle, {probe}, viewport, viewport.project(handle.anchor).value());
    return drag.moveTo(viewport.project(handle.anchor + offset).value(), snapping).back();
}

Scene room(float degrees = 0) {
    SceneBuilder builder;
    builder.addRoom({0, 1.5f, 0}, {10, 3, 6}, builder.addMaterial({}),
                    builder.addNode("level", placed(vec3(0), degrees)));
    return builder.build();
}

#define EXPECT_CLOSE(a, b, tolerance) EXPECT_LE(glm::distance(a, b), tolerance)

TEST(Drag, EachFaceOfATurnedBoxFarFromTheOriginMovesAlone) {
    Probe probe = hall({5000, 200, -3000});
    probe.rotation = glm::angleAxis(0.9f, vec3(0, 1, 0));
    for (const Face face : boxFaces) {
        const vec3 push = 0.75f * faceNormal(probe, face);
        const Probe result = dragged(Tool::resize, Kind::face, face, probe, outside(probe), push);
        EXPECT_EQ(result.capture, probe.capture);
        for (const Face other : boxFaces) {
            const float travel = glm::dot(facePoint(result, other) - facePoint(probe, other), faceNormal(probe, other));
            EXPECT_NEAR(travel, other == face ? 0.75f : 0, 0.005f);
        }
    }
}

TEST(Drag, ReturningToTheStartChangesNothing) {
    const Probe probe = hall();
    const Handle handle = find(Tool::resize, Kind::face, {0, 1}, probe, outside(probe));
    Drag drag(Tool::resize, handle, {probe}, outside(probe), handle.pixel);
    EXPECT_NE(drag.moveTo(handle.pixel + vec2(50, 0), {}).back(), probe);
    EXPECT_EQ(drag.moveTo(handle.pixel, {.gridStep = 0.7f}).back(), probe);
}

TEST(Drag, AFaceStopsShortOfTheOppositeOne) {
    const Probe result = dragged(Tool::resize, Kind::face, {0, 1}, hall(), outside(hall()), {-10, 0, 0});
    EXPECT_GT(result.size.x, 0);
    EXPECT_NEAR(result.center.x - result.size.x / 2, -4, 1e-4f);
}

TEST(Drag, MovingTakesTheCapturePointAlongAndTheCaptureToolLeavesTheBox) {
    const Probe probe = hall();
    const vec3 offset(1, 0, -2);
    const Probe moved = dragged(Tool::move, Kind::plane, {1}, probe, outside(probe), offset);
    EXPECT_CLOSE(moved.center, probe.center + offset, 1e-3f);
    EXPECT_CLOSE(moved.capture, probe.capture + offset, 1e-3f);

    const Probe raised = dragged(Tool::capture, Kind::arrow, {1}, probe, outside(probe), {0, 0.5f, 0});
    EXPECT_EQ(raised.center, probe.center);
    EXPECT_CLOSE(raised.capture, probe.capture + vec3(0, 0.5f, 0), 1e-3f);
}

TEST(Drag, TheMarginFollowsItsShell) {
    const Probe result = dragged(Tool::margin, Kind::face, {0, 1}, hall(), outside(hall()), {0.45f, 0, 0});
    EXPECT_NEAR(result.margin.value_or(0), 0.5f, 1e-3f);  // (0.3 + 0.45) / 1.5
    EXPECT_EQ(result.size, hall().size);
}

TEST(Drag, AFaceSnapsToTheGridOrToAWall) {
    const Scene scene = room();
    const Rays rays(scene, restPose(scene));
    const auto reach = [&](const Snapping& snapping) {
        const Probe result =
            dragged(Tool::resize, Kind::face, {0, 1}, hall(), outside(hall()), {0.92f, 0, 0}, snapping);
        return result.center.x + result.size.x / 2;
    };
    EXPECT_NEAR(reach({}), 4.92f, 1e-3f);
    EXPECT_NEAR(reach({.gridStep = 0.4f}), 4.8f, 1e-4f);
    EXPECT_NEAR(reach({.gridStep = 0.4f, .surfaces = &rays}), 5, 1e-4f);
}

TEST(Drag, TurningSnapsToTheWalls) {
    const Scene scene = room(23);
    const Rays rays(scene, restPose(scene));
    const Probe probe = hall();
    const Viewport viewport = outside(probe);
    const auto spoke = [&](float degrees) {
        return viewport.project(probe.center + glm::angleAxis(glm::radians(degrees), vec3(0, 1, 0)) * vec3(0, 0, 1))
            .value();
    };
    Drag drag(Tool::rotate, find(Tool::rotate, Kind::ring, {1}, probe, viewport), {probe}, viewport, spoke(0));
    EXPECT_NEAR(glm::degrees(glm::angle(drag.moveTo(spoke(21), {}).back().rotation)), 21, 0.05f);
    EXPECT_NEAR(glm::degrees(glm::angle(drag.moveTo(spoke(21), {.surfaces = &rays}).back().rotation)), 23, 0.05f);
}

TEST(Handles, FromInsideTheyStayClearOfThePanels) {
    Viewport viewport{lookAt({0, 1.6f, 2.5f}, {-2, 1.4f, -3}, 0.05f)};
    viewport.covered = {250, 80, 300, 40};
    const std::vector<Handle> handles = layOutHandles(Tool::resize, hall(), viewport);
    EXPECT_GE(handles.size(), 3u);
    for (const Handle& handle : handles) {
        EXPECT_EQ(handle.pixel, glm::clamp(handle.pixel, vec2(250, 80), viewport.size - vec2(300, 40)));
        EXPECT_TRUE(pickHandle(handles, handle.pixel + 3.0f, viewport).value().sameAs(handle));
    }
}

TEST(CameraRig, OrbitingAndZoomingKeepTheirPointInPlace) {
    const vec3 pivot(1, 0, -2);
    CameraRig rig;
    rig.jumpTo(lookAt({0, 2, 5}, vec3(0), 0.05f));
    const vec2 pixel = Viewport{rig.camera()}.project(pivot).value();
    rig.orbit(pivot, {0.7f, 5});
    rig.zoom(pivot, 0.5f);
    EXPECT_CLOSE(Viewport{rig.camera()}.project(pivot).value(), pixel, 0.05f);
    EXPECT_GT((rig.camera().rotation * vec3(0, 1, 0)).y, 0);
}

TEST(CameraRig, DistancesFollowTheScenesScale) {
    const auto distance = [](float scale) {
        SceneBuilder builder;
        builder.addRoom(vec3(0), scale * vec3(8, 3, 6), builder.addMaterial({}));
        const Scene scene = builder.build();
        return typicalDistance(Rays(scene, restPose(scene)), lookAt(vec3(0), {0, 0, -1}, scale / 100));
    };
    EXPECT_NEAR(distance(1000) / distance(0.01f), 1e5f, 1e3f);
}

TEST(Section, FollowsTheWalls) {
    const Scene scene = room(30);
    float length = 0;
    for (const auto& line : sectionAt(scene, restPose(scene), 1).lines) length += glm::distance(line[0], line[1]);
    EXPECT_NEAR(length, 2 * (10 + 6), 1e-3f);
    EXPECT_CLOSE(sectionAt(room(), restPose(room()), 1).bounds.size(), vec3(10, 0, 6), 1e-3f);
}

TEST(Pacer, SettlesOnTheFinestResolutionThatKeepsUp) {
    const auto settled = [](double fullMilliseconds, bool startLow) {
        Pacer pacer(80, startLow);
        for (int i = 0; i < 20; ++i) pacer.record(fullMilliseconds * pacer.scale() * pacer.scale());
        return pacer;
    };
    EXPECT_FALSE(settled(3, true).reduced());
    EXPECT_EQ(settled(500, false).scale(), 0.35f);
}

}  // namespace
}  // namespace mirrorbox
