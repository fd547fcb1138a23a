#include "engine/probes/probe_file.h"

#include "engine/core/testing/error_message.h"
#include "engine/core/testing/scratch_folder.h"
#include "engine/probes/sampling.h"
#include "engine/scene/scene_builder.h"
#include "engine/scene/testing/near.h"

namespace mirrorbox {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const Path file = "/level/hall.probes.json";

std::string refusal(const std::string& text) {
    return errorMessage([&] { parseProbeFile(text, file); });
}

std::string withProbe(const std::string& members) {
    return R"({"probes": [{"name": "hall", "center": [0, 1, 0], )" + members + "}]}";
}

TEST(ProbeFile, NeedsOnlyACenterAndASize) {
    const ProbeDocument document = parseProbeFile(R"({"probes": [{"center": [1, 2, 3], "size": [8, 3, 6]}]})", file);
    EXPECT_EQ(document, (ProbeDocument{.probes = {{.center = {1, 2, 3}, .size = {8, 3, 6}, .capture = {1, 2, 3}}}}));
}

TEST(ProbeFile, KeepsTheMeaningOfVersionOne) {
    const ProbeDocument document = parseProbeFile(R"({"version": 1,
        "sky": {"file": "..\\skies\\noon.hdr", "intensity": 2, "rotation": 90, "sun_azimuth": 10, "sun_elevation": 20},
        "resolution": 128.0, "bounces": 2, "margin": 0.1, "ambient": 0.5, "exclude": ["crate"],
        "lamps": [{"position": [0, 2, 0], "intensity": 30, "range": 7}],
        "probes": [{"name": "hall", "center": [0, 1.5, 0], "size": [8, 3, 6], "rotation": [0, 2, 0, 0],
                    "capture": [1, 1, 1], "margin": 0, "parallax": false, "priority": -2, "intensity": 3,
                    "live": true, "node": "lift", "note": "why"}]})",
                                                  file);
    const Probe probe{"hall", {0, 1.5f, 0}, {8, 3, 6}, quat(0, 0, 1, 0), {1, 1, 1}, 0, false, -2, 3,
                      true,   "why",        "lift"};
    EXPECT_EQ(document,
              (ProbeDocument{
                  {"/skies/noon.hdr", 2, 90, 10, 20}, 128, 2, 0.1f, 0.5f, {{{0, 2, 0}, 30, 7}}, {"crate"}, {probe}}));
}

TEST(ProbeFile, ReadsAByteOrderMarkAndWindowsLineEnds) {
    EXPECT_EQ(parseProbeFile("\xef\xbb\xbf{\r\n\"bounces\": 5,\r\n\"probes\": []\r\n}\r\n", file).bounces, 5);
}

TEST(ProbeFile, GivesTheLineOfASyntaxError) {
    EXPECT_THAT(refusal("{\n\"probes\": [\n,]}"), AllOf(HasSubstr(file.string()), HasSubstr("line 3")));
    EXPECT_THAT(refusal("{\n// the hall\n\"probes\": []}"), AllOf(HasSubstr("line 2"), HasSubstr("\"note\"")));
}

TEST(ProbeFile, NamesTheProbeAndTheKey) {
    for (const auto& [members, key] : std::vector<std::pair<std::string, std::string>>{
             {R"("size": [1, 0, 1])", "\"size\" must be positive"},
             {R"("size": "big")", "\"size\""},
             {R"("size": [1, 1])", "\"size\""},
             {R"("size": [1, 1e30, 1])", "\"size\""},
             {R"("size": [1, 1, 1], "rotation": [0, 0, 0, 0])", "\"rotation\""},
             {R"("size": [1, 1, 1], "live": "yes")", "\"live\""},
             {R"("size": [1, 1, 1], "priority": 0.5)", "\"priority\""},
             {R"("size": [1, 1, 1], "size": [2, 2, 2])", "twice"},
             {R"("sise": [1, 1, 1])", "did you mean \"size\""}}) {
        EXPECT_THAT(refusal(withProbe(members)), AllOf(HasSubstr("\"hall\""), HasSubstr(key)));
    }
}

TEST(ProbeFile, RefusesWhatItCannotHonour) {
    EXPECT_THAT(refusal(R"({"version": 2, "probes": []})"), HasSubstr("newer"));
    EXPECT_THAT(refusal(R"({"resolution": 300, "probes": []})"), HasSubstr("power of two"));
    EXPECT_THAT(refusal(R"({"asset": {}})"), HasSubstr("\"probes\" is missing"));
    std::string many = R"({"probes": [0)";
    for (size_t i = 0; i < limits::probes; ++i) many += ",0";
    EXPECT_THAT(refusal(many + "]}"), HasSubstr("the limit is"));
}

TEST(ProbeFile, KeepsUnknownKeysAndSuggestsSpellings) {
    std::vector<std::string> warnings;
    const ProbeDocument document =
        parseProbeFile(withProbe(R"("size": [1, 1, 1], "paralax": false, "studio": {"id": [7]})"), file, &warnings);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("did you mean \"parallax\""), HasSubstr("\"studio\"")));
    EXPECT_THAT(probeFileText(document, file), HasSubstr(R"("paralax": false, "studio": {"id":[7]})"));
}

TEST(ProbeFile, PutsEachProbeOnALineOfItsOwn) {
    const ProbeDocument document{.probes = {{.name = "a", .size = {0.1f, 2, 3}}, {.name = "b"}}};
    EXPECT_THAT(
        probeFileText(document, file),
        HasSubstr("\n    {\"name\": \"a\", \"center\": [0, 0, 0], \"size\": [0.1, 2, 3], \"capture\": [0, 0, 0]},\n"));
}

TEST(ProbeFile, AFailedSaveLeavesTheOldFile) {
    const ScratchFolder folder;
    const Path saved = folder.write("a.probes.json", "old");
    EXPECT_THAT(errorMessage([&] { saveProbeFile(saved, {.probes = {{.size = vec3(0)}}}); }), HasSubstr("\"size\""));
    EXPECT_EQ(readFile(saved), "old");
}

ProbeDocument randomDocument(SeededRandom& random) {
    const auto coin = [&] { return random.next() < 0.5f; };
    const auto positive = [&] { return std::pow(10.0f, random.between(-8, 8)); };
    const auto point = [&] { return random.inCube() * positive(); };
    const auto text = [&] {
        const std::array pieces{"a", "\"", "\\", "\n", "部屋", " ", "/*", "{", "\x01", "🙂"};
        std::string made;
        while (random.next() < 0.7f) made += pieces[static_cast<size_t>(random.next() * pieces.size())];
        return made;
    };
    const auto unknown = [&] { return coin() ? "" : R"({"x":[1,null,{"y":0.1}]})"; };
    ProbeDocument document{
        .sky = {coin() ? "" : "/skies/a b.hdr", positive(), point().x, point().x, random.between(-90, 90), unknown()},
        .resolution = 16 << static_cast<int>(random.next() * 8),
        .bounces = 1 + static_cast<int>(random.next() * 16),
        .margin = positive(),
        .ambient = positive(),
        .unknownKeys = unknown()};
    while (coin()) document.lamps.push_back({point(), positive(), positive(), glm::abs(point()), unknown()});
    while (coin()) document.exclude.push_back(text());
    while (random.next() < 0.8f) {
        document.probes.push_back({text(),
                                   point(),
                                   {positive(), positive(), positive()},
                                   glm::angleAxis(random.between(0, 6), random.direction()),
                                   point(),
                                   coin() ? std::optional(positive()) : std::nullopt,
                                   coin(),
                                   static_cast<int>(random.between(-9, 9)),
                                   positive(),
                                   coin(),
                                   text(),
                                   text(),
                                   unknown()});
    }
    return document;
}

TEST(ProbeFile, AnyDocumentSurvivesTheRoundTrip) {
    for (int seed = 0; seed < 300; ++seed) {
        SeededRandom random(seed);
        const ProbeDocument document = randomDocument(random);
        const std::string text = probeFileText(document, file);
        ASSERT_TRUE(parseProbeFile(text, file) == document) << "seed " << seed << ":\n" << text;
    }
}

TEST(Document, AProbeRidesOnItsNode) {
    SceneBuilder builder;
    builder.addNode("lift", Transform{{10, 0, 0}, glm::angleAxis(pi / 2, vec3(0, 1, 0)), vec3(2)}.matrix());
    const Scene scene = builder.build();
    const Probe given{.center = {1, 0, 0}, .size = {1, 2, 3}, .capture = {1, 1, 0}, .node = "lift"};
    const Probe world = worldProbes({.probes = {given}}, scene, restPose(scene)).front();
    EXPECT_THAT(world.center, isNear(10, 0, -2));
    EXPECT_THAT(world.size, isNear(2, 4, 6));
    EXPECT_THAT(world.rotation * vec3(1, 0, 0), isNear(0, 0, -1));
    EXPECT_EQ(world.margin, 0.2f);
    EXPECT_THAT(inNodeSpace(world, scene, restPose(scene)).capture, isNear(1, 1, 0));
}

}  // namespace
}  // namespace mirrorbox
