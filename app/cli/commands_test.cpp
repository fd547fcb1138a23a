#include "app/cli/commands.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/core/testing/scratch_folder.h"

namespace mirrorbox {
namespace {

using testing::HasSubstr;

/// A sealed, white, 4 m cube of a room with no light, as a .gltf beside its buffer.
void writeRoom(const ScratchFolder& folder) {
    std::vector<vec3> corners;
    for (int face = 0; face < 6; ++face) {
        const float side = face % 2 == 0 ? 2 : -2;
        for (const vec2 at : {vec2(-1, -1), vec2(-1, 1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(1, -1)}) {
            vec3& corner = corners.emplace_back();
            corner[face / 2] = side;
            corner[(face / 2 + 1) % 3] = side * at.x;
            corner[(face / 2 + 2) % 3] = 2 * at.y;
        }
    }
    folder.write("room.bin", {reinterpret_cast<const char*>(corners.data()), corners.size() * sizeof(vec3)});
    folder.write("room.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorFactor": [0.6, 0.6, 0.6, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 432}], "buffers": [{"uri": "room.bin", "byteLength": 432}]})");
}

class CommandLine : public testing::Test {
protected:
    CommandLine() { writeRoom(folder); }

    ExitStatus run(const std::vector<std::string>& words) {
        std::vector<const char*> argv{"mirrorbox"};
        for (const std::string& word : words) argv.push_back(word.c_str());
        setenv("MIRRORBOX_VALIDATE", "1", 1);
        testing::internal::CaptureStdout();
        testing::internal::CaptureStderr();
        const ExitStatus status = runCommandLine(static_cast<int>(argv.size()), argv.data());
        output = testing::internal::GetCapturedStdout();
        messages = testing::internal::GetCapturedStderr();
        EXPECT_THAT(messages, testing::Not(HasSubstr("validation:")));
        return status;
    }

    std::string render() {
        EXPECT_EQ(run({"render", room, "--size", "64x48", "--output", folder / "room.png"}), exitDone) << messages;
        return readFile(folder / "room.png");
    }

    ScratchFolder folder;
    std::string room = folder / "room.gltf";
    std::string output;
    std::string messages;
};

TEST_F(CommandLine, BadUsageIsStatusTwoAndBadInputStatusOne) {
    EXPECT_EQ(run({"--version"}), exitDone);
    EXPECT_EQ(run({"render", room}), exitUsage);
    EXPECT_EQ(run({"render", room, "-o", "x.png", "--size", "9000x10"}), exitUsage);
    EXPECT_EQ(run({"inspect", room, "--at", "1,2"}), exitUsage);
    EXPECT_EQ(run({"check", room, "--tier", "best"}), exitUsage);
    EXPECT_THAT(messages, HasSubstr("fade, covers, nearest"));
    EXPECT_EQ(run({"check", folder / "absent.glb"}), exitFailure);
    EXPECT_THAT(messages, HasSubstr("absent.glb"));
    EXPECT_EQ(run({"render", room, "--probes", "none", "--size", "8x8", "-o", folder / "no/such/folder.png"}),
              exitFailure);
    EXPECT_THAT(messages, HasSubstr("folder.png"));
    EXPECT_EQ(run({"bench", room, "--probes", "none", "--device", "abacus"}), exitFailure);
    EXPECT_THAT(messages, HasSubstr("abacus"));
}

TEST_F(CommandLine, ASwitchOverridesClassicInEitherOrder) {
    ASSERT_EQ(run({"inspect", room, "--at", "-50,0,0", "--tier", "nearest", "--classic", "--json"}), exitDone)
        << messages;
    EXPECT_EQ(nlohmann::json::parse(output)["tier"], "nearest");
    ASSERT_EQ(run({"inspect", room, "--at", "-50,0,0", "--classic"}), exitDone);
    EXPECT_THAT(output, HasSubstr("tier: sky"));
}

TEST_F(CommandLine, SavingThePlacementKeepsThePicture) {
    const std::string before = render();
    const std::string file = folder / "room.probes.json";
    ASSERT_EQ(run({"place", room, "--output", file}), exitDone);
    EXPECT_THAT(readFile(file), HasSubstr("lamps"));
    EXPECT_TRUE(render() == before);
    EXPECT_EQ(run({"check", room}), exitDone);
    EXPECT_EQ(run({"place", room, "--output", file}), exitFailure);
    EXPECT_EQ(run({"place", room, "--output", file, "--force"}), exitDone);
    EXPECT_EQ(run({"check", room, "--probes", "none"}), exitFaults);
}

TEST_F(CommandLine, BenchReportsEveryFigure) {
    ASSERT_EQ(run({"bench", room, "--size", "32x32", "--resolution", "16", "--json"}), exitDone) << messages;
    const auto report = nlohmann::json::parse(output);
    for (const char* key : {"device", "probes", "load_ms", "bake_ms", "rebake_one_ms", "frame_ms", "probe_bytes"}) {
        EXPECT_TRUE(report.contains(key)) << key;
    }
}

}  // namespace
}  // namespace mirrorbox
