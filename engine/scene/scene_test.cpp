// Cameras, poses, meshes made in code, ray queries and skies.
#include "engine/core/image_file.h"
#include "engine/core/testing/scratch_folder.h"
#include "engine/scene/mesh_frames.h"
#include "engine/scene/rays.h"
#include "engine/scene/scene_builder.h"
#include "engine/scene/shapes.h"
#include "engine/scene/sky.h"
#include "engine/scene/testing/near.h"

namespace mirrorbox {
namespace {

TEST(Camera, RaysAndMatricesAgree) {
    for (const float halfHeight : {0.0f, 2.0f}) {
        Camera camera = lookAt({1, 2, 3}, {-2, 0, 1}, 0.1f);
        camera.halfHeight = halfHeight;
        const vec3 point = camera.rayThrough({0.25f, 0.9f}, 2).at(5);
        const vec4 clip = camera.clipFromView(2) * vec4(glm::conjugate(camera.rotation) * (point - camera.position), 1);
        EXPECT_THAT(vec2(clip) / clip.w, IsWithin(1e-5f, vec2(-0.5f, 0.8f)));
        const vec4 nearest = camera.clipFromView(2) * vec4(0, 0, -0.1f, 1);
        EXPECT_NEAR(nearest.z / nearest.w, 1, 1e-5f);
    }
    EXPECT_THAT(lookAt(vec3(0), {0, -1, 0}, 1).forward(), isNear(0, -1, 0));
}

TEST(Pose, InterpolatesAsGltfDoes) {
    SceneBuilder builder;
    builder.addNode("child", placed({1, 0, 0}), builder.addNode("parent"));
    const auto childAt = [&](const Track& track, float seconds) {
        builder.scene().tracks = {track};
        return vec3(poseAt(builder.scene(), seconds).worldFromNode[1][3]);
    };
    Track move{.times = {1, 3}, .values = {vec4(0), vec4(0, 4, 0, 0)}};
    EXPECT_THAT(childAt(move, 0), isNear(1, 0, 0));
    EXPECT_THAT(childAt(move, 1.5f), isNear(1, 1, 0));
    EXPECT_THAT(childAt(move, 9), isNear(1, 4, 0));
    move.interpolation = Track::Interpolation::step;
    EXPECT_THAT(childAt(move, 2.9f), isNear(1, 0, 0));
    // y = (t - 1)^2, which a cubic follows exactly.
    move.interpolation = Track::Interpolation::cubic;
    move.values = {vec4(9), vec4(0), vec4(0), vec4(0, 4, 0, 0), vec4(0, 4, 0, 0), vec4(9)};
    EXPECT_THAT(childAt(move, 1.5f), isNear(1, 0.25f, 0));

    const float half = std::sqrt(0.5f);  // The second key is a quarter turn, written the long way round.
    const Track turn{
        0, Track::Property::rotation, Track::Interpolation::linear, {0, 3}, {{0, 0, 0, 1}, {0, -half, 0, -half}}};
    EXPECT_THAT(childAt(turn, 1), isNear(std::sqrt(0.75f), 0, -0.5f));
}

TEST(Pose, NamesCoverDescendants) {
    SceneBuilder builder;
    builder.addNode("leg", mat4(1), builder.addNode("table"));
    builder.addNode("chair");
    const std::vector<std::string> names{"table"};
    EXPECT_THAT(nodesUnder(builder.scene(), names), testing::ElementsAre(true, true, false));
}

TEST(Transform, DecomposingAMirroredMatrixGivesItBack) {
    const mat4 matrix = Transform{{1, 2, 3}, rotationOf({1, 2, 3, 4}), {2, -3, 4}}.matrix();
    for (int i = 0; i < 4; ++i) EXPECT_THAT(decompose(matrix).matrix()[i], IsWithin(1e-4f, matrix[i]));
}

TEST(MeshFrames, AMirroredSeamGetsATangentForEachSide) {
    Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}}, .indices = {0, 1, 2, 0, 2, 3}};
    mesh.uvs[0] = {{0, 1}, {1, 1}, {0, 0}, {1, 1}};
    generateFlatNormals(mesh);
    generateTangents(mesh, 0);
    for (size_t corner = 0; corner < 6; ++corner) {
        EXPECT_EQ(mesh.tangents[mesh.indices[corner]], corner < 3 ? vec4(1, 0, 0, 1) : vec4(-1, 0, 0, -1));
    }
}

TEST(Rays, NoneLeavesASealedRoom) {
    SceneBuilder builder;
    builder.addRoom(vec3(0), vec3(2), builder.addMaterial({}), builder.addNode("", placed({100, 0, 0}, 90)));
    const Rays rays(builder.scene(), restPose(builder.scene()));
    for (const vec3 direction : sphereMesh(1, 16).normals) {
        const Hit hit = rays.trace({{100, 0, 0}, direction}).value();
        EXPECT_NEAR(hit.distance, 1 / largest(glm::abs(direction)), 1e-4f);
        EXPECT_FALSE(hit.backFace);
    }
}

TEST(Rays, FiltersChooseWhatIsHit) {
    SceneBuilder builder;
    builder.addFloor({0, -1, 0}, vec2(2), builder.addMaterial({.transmission = 1}));
    const int solid = builder.addMaterial({});
    builder.addFloor({0, 2, 0}, vec2(2), solid,
                     builder.addNode("upside down", Transform{.scale = {1, -1, 1}}.matrix()));
    builder.addFloor({0, -3, 0}, vec2(2), solid);
    const Rays rays(builder.scene(), restPose(builder.scene()));
    const Ray down{vec3(0), {0, -1, 0}};
    const std::vector<bool> skipped = nodesUnder(builder.scene(), std::vector<std::string>{"upside down"});
    EXPECT_FLOAT_EQ(rays.distance(down, infinity, {.seeThrough = true}), 1);
    EXPECT_FLOAT_EQ(rays.distance(down), 2);
    EXPECT_TRUE(rays.trace(down).value().backFace);
    EXPECT_FLOAT_EQ(rays.distance(down, infinity, {.backFaces = false}), 3);
    EXPECT_FLOAT_EQ(rays.distance(down, infinity, {.skipNodes = &skipped}), 3);
    EXPECT_EQ(rays.distance(down, 1.5f), infinity);
}

TEST(Rays, SharedMeshesAreHitLikeCopiedOnes) {
    SceneBuilder builder;
    const int ball = builder.addMesh(sphereMesh(1, 128), builder.addMaterial({}));
    for (int i = 0; i < 70; ++i) {  // Enough to pass the budget for copies.
        builder.addInstance(ball, builder.addNode("", Transform{vec3(5 * i, 0, 0), noRotation, {-2, 2, 2}}.matrix()));
    }
    const Rays rays(builder.scene(), restPose(builder.scene()));
    for (const int i : {0, 69}) {
        const Hit hit = rays.trace({vec3(5 * i + 1.2f, 0, 9), {0, 0, -1}}, infinity, {.backFaces = false}).value();
        EXPECT_EQ(hit.instance, i);
        EXPECT_FALSE(hit.backFace);
        EXPECT_THAT(hit.normal, IsWithin(0.01f, vec3(0.6f, 0, 0.8f)));
    }
}

vec3 totalLight(const RadianceImage& image) {
    glm::dvec3 total(0);
    for (int y = 0; y < image.height; ++y) {
        const double band = std::cos(M_PI * y / image.height) - std::cos(M_PI * (y + 1) / image.height);
        for (int x = 0; x < image.width; ++x) total += glm::dvec3(image.at(x, y)) * (band * 2 * M_PI / image.width);
    }
    return total;
}

Sky skyFrom(const RadianceImage& image) {
    const ScratchFolder folder;
    writeRadianceImage(folder / "sky.exr", image);
    return loadSky(folder / "sky.exr");
}

TEST(Sky, AHardSunIsSeparatedWithItsEnergyEvenAcrossTheSeam) {
    RadianceImage image(512, 256, vec3(0.5f));
    for (const int x : {511, 0}) image.at(x, 63) = image.at(x, 64) = vec3(90'000, 80'000, 60'000);
    const Sky sky = skyFrom(image);
    const Sun sun = sky.sun.value();
    EXPECT_THAT(sun.direction, IsWithin(1e-3f, glm::normalize(vec3(-1, 1, 0))));
    EXPECT_THAT(totalLight(sky.radiance) + sun.irradiance, IsWithin(0.01f, totalLight(image)));
    EXPECT_LT(sky.radiance.at(0, 64).r, 10);
}

TEST(Sky, ABrightWindowOrAFaintLampIsNotASun) {
    RadianceImage window(512, 256, vec3(0.01f));
    for (int y = 60; y < 120; ++y) std::fill_n(&window.at(100, y), 60, vec3(500));
    EXPECT_FALSE(skyFrom(window).sun);
    RadianceImage lamp(512, 256, vec3(1));
    lamp.at(9, 99) = vec3(400);
    EXPECT_FALSE(skyFrom(lamp).sun);
    EXPECT_FALSE(skyFrom(RadianceImage(1, 1)).sun);
}

TEST(Sky, TheBuiltInSunIsWhereItIsAskedToBe) {
    const Sky sky = builtInSky(90, 30);
    EXPECT_THAT(sky.sun.value().direction, isNear(0, 0.5f, std::sqrt(0.75f)));
    EXPECT_NEAR(luminance(sky.sun->irradiance), 10, 1);
    EXPECT_THAT(luminance(totalLight(sky.radiance)) / (4 * pi), testing::AllOf(testing::Gt(0.3f), testing::Lt(1)));
    EXPECT_FALSE(builtInSky(0, -10).sun);
}

}  // namespace
}  // namespace mirrorbox
