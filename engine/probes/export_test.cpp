// Opening a level, and the files that are written from one. `.ci/exports` gives the same files to other readers.
#include "engine/probes/export.h"

#include <glm/gtc/packing.hpp>

#include "engine/core/image_file.h"
#include "engine/core/testing/error_message.h"
#include "engine/core/testing/scratch_folder.h"
#include "engine/probes/bake_files.h"
#include "engine/probes/probe_file.h"
#include "engine/scene/shapes.h"
#include "engine/scene/testing/gltf_draft.h"
#include "engine/scene/testing/near.h"

namespace mirrorbox {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

const std::string awkwardName = "../\"a\"\n[node]";

/// A room with no lights, 8 by 3 by 6, beside a node named "lift".
class LevelFiles : public testing::Test {
protected:
    LevelFiles() {
        Mesh room;
        for (int face = 0; face < 6; ++face) append(room, boxFaceMesh({0, 1.5f, 0}, {8, 3, 6}, face, true));
        std::vector<float> corners;
        for (const uint32_t i : room.indices)
            corners.insert(corners.end(), &room.positions[i].x, &room.positions[i].x + 3);
        GltfDraft draft;
        draft.primitive()["attributes"]["POSITION"] = draft.addAccessor(corners, "VEC3");
        draft.set("/nodes/1", R"({"name": "lift", "translation": [1, 0, 0], "scale": [2, 2, 2]})")
            .set("/scenes/0/nodes/1", "1");
        scene = folder.write("room.glb", draft.glb());
    }

    Level levelWithProbes() const {
        const Probe turned{awkwardName, {1, 2, 3}, {8, 3, 6}, glm::angleAxis(pi / 2, vec3(0, 1, 0)),
                           {1, 2, 2},   0.1f,      false,     2};
        const Probe riding{.name = "cab", .center = {0, 1, 0}, .capture = {0, 1.2f, 0}, .live = true, .node = "lift"};
        saveProbeFile(folder / "given.json", {.bounces = 5, .lamps = {{}}, .probes = {turned, riding}});
        return openLevel(scene, {.probes = folder / "given.json"});
    }

    std::string exported(ExportTarget target, std::vector<std::string>& notes) const {
        notes = exportProbes(levelWithProbes(), target, folder / "out");
        return readFile(folder / "out");
    }

    ScratchFolder folder;
    Path scene;
};

TEST_F(LevelFiles, SavingWhatWasPlacedChangesNothing) {
    const Level bare = openLevel(scene);
    EXPECT_TRUE(bare.placedAutomatically);
    EXPECT_THAT(bare.document.probes, Not(IsEmpty()));
    EXPECT_THAT(bare.document.lamps, Not(IsEmpty()));
    saveProbeFile(bare.probeFile, bare.document);
    const Level saved = openLevel(scene);
    EXPECT_FALSE(saved.placedAutomatically);
    EXPECT_EQ(saved.document, bare.document);
}

TEST_F(LevelFiles, AProbeFileIsTheOnlySourceOfLight) {
    folder.write("room.probes.json", R"({"exclude": ["ghost"], "probes": []})");
    const Level level = openLevel(scene, {.probes = "auto", .resolution = 64});
    EXPECT_THAT(level.document.lamps, IsEmpty());
    EXPECT_EQ(level.document.resolution, 64);
    EXPECT_THAT(level.warnings, Contains(HasSubstr("no node named \"ghost\"")));
}

TEST_F(LevelFiles, ABrokenProbeFileIsAnError) {
    folder.write("room.probes.json", "{");
    EXPECT_THAT(errorMessage([&] { openLevel(scene); }), HasSubstr("room.probes.json: line 1"));
}

TEST_F(LevelFiles, GodotGetsRowsAndALocalCapturePoint) {
    std::vector<std::string> notes;
    const std::string text = exported(ExportTarget::godot, notes);
    EXPECT_THAT(text, HasSubstr("[node name=\"____a__[node]\" type=\"ReflectionProbe\" parent=\".\"]"));
    EXPECT_THAT(text, Not(HasSubstr("\n[node]")));
    std::array<float, 6> n{};
    ASSERT_EQ(std::sscanf(&text[text.find("Transform3D")], "Transform3D(%f, %f, %f", &n[0], &n[1], &n[2]), 3);
    ASSERT_EQ(std::sscanf(&text[text.find("origin_offset")], "origin_offset = Vector3(%f, %f, %f", &n[3], &n[4], &n[5]),
              3);
    EXPECT_THAT(vec3(n[0], n[1], n[2]), isNear(0, 0, 1));
    EXPECT_THAT(vec3(n[3], n[4], n[5]), isNear(1, 0, 0));
    EXPECT_THAT(notes, Contains(HasSubstr("Priorities")));
}

TEST_F(LevelFiles, BlenderGetsItsOwnAxes) {
    std::vector<std::string> notes;
    const std::string text = exported(ExportTarget::blender, notes);
    EXPECT_THAT(text, HasSubstr(R"(("../\"a\"\n[node]", [1, -3, 2], )"));
    EXPECT_THAT(text, HasSubstr("[4, 3, 1.5]"));
    EXPECT_THAT(notes, Contains(HasSubstr("captures from the centre")));
}

TEST_F(LevelFiles, ProbesSurviveRepeatedTripsThroughGltf) {
    const Level first = levelWithProbes();
    Level level = first;
    for (const char* name : {"one.glb", "two.gltf", "three.glb"}) {
        exportProbes(level, ExportTarget::gltf, folder / name);
        level = openLevel(folder / name);
    }
    EXPECT_THAT(level.scene->nodes, SizeIs(first.scene->nodes.size() + 3));
    EXPECT_EQ(level.scene->meshes.at(0).positions, first.scene->meshes.at(0).positions);
    ASSERT_THAT(level.document.probes, SizeIs(2));
    for (const Probe& given : first.document.probes) {
        Probe& back = level.document.probes[level.document.probes[0].name == given.name ? 0 : 1];
        EXPECT_THAT(back.center, IsWithin(1e-4f, given.center));
        EXPECT_THAT(back.size, IsWithin(1e-4f, given.size));
        EXPECT_THAT(back.capture, IsWithin(1e-4f, given.capture));
        EXPECT_NEAR(std::abs(glm::dot(back.rotation, given.rotation)), 1, 1e-5f);
        std::tie(back.center, back.size, back.capture, back.rotation) =
            std::tie(given.center, given.size, given.capture, given.rotation);
        EXPECT_EQ(back, given);
    }
    level.document.probes = first.document.probes;
    EXPECT_EQ(level.document, first.document);
}

TEST_F(LevelFiles, AnExportNeverReplacesTheScene) {
    EXPECT_THAT(errorMessage([&] { exportProbes(levelWithProbes(), ExportTarget::gltf, scene); }),
                HasSubstr("its own input"));
}

/// Each face is one colour: its number, the mip's, and a blue too bright for a half float in the first.
BakedProbe numberedFaces(int /*probe*/) {
    BakedProbe baked{{{0}, {1}}};
    for (int mip = 0; mip < 2; ++mip) {
        for (int face = 0; face < 6; ++face) {
            baked.mips[mip].faces[face] =
                RadianceImage(16 >> mip, 16 >> mip, vec3(face + 1, mip, face + mip == 0 ? 1e6f : 0));
        }
    }
    return baked;
}

TEST_F(LevelFiles, Ktx2HoldsEachFaceWhereTheIndexSays) {
    const Path manifest = writeBakedProbes(levelWithProbes(), BakeFormat::ktx2, folder / "cubes", numberedFaces);
    const nlohmann::json entry = nlohmann::json::parse(readFile(manifest))["probes"][0];
    EXPECT_EQ(entry["name"], awkwardName);
    EXPECT_EQ(entry["file"], "001-a-node.ktx2");
    EXPECT_NEAR(entry["diffuse_sh"][0][1].get<float>(), std::sqrt(4 * pi), 1e-3f);

    const std::string bytes = readFile(folder / "cubes/001-a-node.ktx2");
    const auto word = [&](size_t at) {
        uint64_t value = 0;
        std::memcpy(&value, &bytes.at(at), sizeof value);
        return value;
    };
    EXPECT_EQ(glm::unpackHalf4x16(word(word(80))), vec4(1, 0, 65504, 1));
    EXPECT_EQ(glm::unpackHalf4x16(word(word(104) + 5 * 8 * 8 * 8)), vec4(6, 1, 0, 1));
    EXPECT_EQ(word(80) + word(88), bytes.size());
}

TEST_F(LevelFiles, AnEquirectangularImageFollowsTheSkysConvention) {
    writeBakedProbes(levelWithProbes(), BakeFormat::exr, folder / "cubes", numberedFaces);
    const RadianceImage image = readRadianceImage(folder / "cubes/002-cab.mip1.exr");
    ASSERT_EQ(image.width, 32);
    EXPECT_THAT(image.at(16, 8), isNear(1, 1, 0)) << "+X in the middle";
    EXPECT_THAT(image.at(24, 8), isNear(5, 1, 0)) << "+Z to its right";
    EXPECT_THAT(image.at(5, 0), isNear(3, 1, 0)) << "+Y on top";
}

}  // namespace
}  // namespace mirrorbox
