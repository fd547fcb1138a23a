// The whole editor without its window: edits, undo, and the ways in which work could be lost.
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "app/editor/actions.h"
#include "app/editor/folder_listing.h"
#include "app/editor/opening.h"
#include "app/editor/pointer.h"
#include "app/editor/probe_edits.h"
#include "app/editor/saving.h"
#include "app/editor/testing/room_file.h"
#include "engine/core/testing/scratch_folder.h"
#include "engine/probes/probe_file.h"

namespace mirrorbox {
namespace {

using testing::HasSubstr;

class EditorTest : public testing::Test {
protected:
    EditorTest() {
        writeRoom(scene_, {8, 3, 6}, true);
        writeFile(probeFile_,
                  R"({"studio": "kept", "probes": [{"name": "hall", "center": [0, 1.5, 0], "size": [6, 2, 4]}]})");
        launch();
    }

    /// Ends the last editor as a kill would, with no chance to save.
    void launch(const std::string& probes = "") {
        editor_.reset();
        editor_ = std::make_unique<Editor>([] {}, folder_ / "state");
        start(*editor_, {.scene = scene_, .level = {.probes = probes}, .view = [](Level&) {
                             return lookAt({-3, 2, 2.8f}, {1, 1, -1}, 0.05f);
                         }});
        until([&] { return !editor_->task.busy(); });
        editor_->stage().rest();
    }

    void until(const std::function<bool()>& done) {
        for (const auto start = Clock::now(); editor_->update(0), !done();) {
            if (secondsSince(start) > 120) throw std::runtime_error("waited in vain; the notices are: " + notices());
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
    }

    void press(const char* chord) {
        actionForKey(chord)->perform(*editor_);
        editor_->update(0);
    }

    void stroke(vec2 from, vec2 to, bool shift = false) {
        for (const auto& [pixel, down] :
             {std::pair{from, false}, {from, true}, {(from + to) / 2.0f, true}, {to, true}, {to, false}}) {
            pointer_.handle(*editor_, {.pixel = pixel, .down = {down}, .shift = shift}, 0);
            pointer_.layOut(*editor_);
        }
    }

    void click(vec3 point, bool shift = false) {
        const vec2 pixel = editor_->viewport.project(point).value();
        stroke(pixel, pixel, shift);
    }

    std::string notices() const {
        std::string text;
        for (const Notice& notice : editor_->notices.list()) text += notice.text;
        return text;
    }

    void untilTold(const std::string& text) {
        until([&] { return notices().find(text) != std::string::npos; });
    }

    const ProbeDocument& document() const { return editor_->stage().document(); }

    ScratchFolder folder_;
    Path scene_ = folder_ / "room.gltf";
    Path probeFile_ = folder_ / "room.probes.json";
    std::unique_ptr<Editor> editor_;
    Pointer pointer_;
};

TEST_F(EditorTest, AClickOnAHandleChangesNothingAndOneUndoTakesBackADrag) {
    const ProbeDocument before = document();
    click({0, 1.5f, 0});
    const Handle handle = pointer_.handles().at(0);
    ASSERT_EQ(handle.face, (Face{0, 1}));
    stroke(handle.pixel, handle.pixel + 1.0f);
    EXPECT_EQ(editor_->history().undoLabel(), "");

    stroke(handle.pixel, handle.pixel + 12.0f * handle.pull);
    EXPECT_GT(document().probes[0].size.x, 6);
    EXPECT_FALSE(document().probes[0].margin) << "it must go on following the scene's margin";
    press("Ctrl+Z");
    EXPECT_EQ(document(), before);
    EXPECT_FALSE(editor_->unsaved());
}

TEST_F(EditorTest, RandomEditsUndoToTheStartAndRedoToTheEnd) {
    const ProbeDocument first = document();
    std::mt19937 random(7);
    const auto below = [&](size_t count) { return static_cast<int>(random() % count); };
    constexpr std::array chords{"N", "N", "R", "Ctrl+D", "Delete", "Ctrl+Z", "Ctrl+Y",
                                "1", "2", "3", "4",      "5",      "G",      "M"};
    for (int step = 0; step < 400; ++step) {
        if (!document().probes.empty() && below(2) == 0) editor_->history().toggle(below(document().probes.size()));
        actionForKey(chords.at(below(chords.size())))->perform(*editor_);
        if (below(10) == 0) toggleExcluded(*editor_, below(2));
        if (below(10) == 0) rideOn(*editor_, below(2) == 0 ? "crate" : "");
        pointer_.layOut(*editor_);
        if (pointer_.handles().empty()) continue;
        const Handle handle = pointer_.handles()[below(pointer_.handles().size())];
        const vec2 grip = handle.outline.empty() ? handle.pixel : handle.outline.front().to;
        stroke(grip, grip + vec2(below(200), below(200)) - 100.0f);
        editor_->history().select({editor_->history().active()});
    }
    const ProbeDocument last = document();
    EXPECT_NO_THROW(parseProbeFile(probeFileText(last, probeFile_), probeFile_));
    int steps = 0;
    for (; !editor_->history().undoLabel().empty(); ++steps) editor_->history().undo();
    EXPECT_GT(steps, 150);
    EXPECT_EQ(document(), first);
    while (steps-- > 0) editor_->history().redo();
    EXPECT_EQ(document(), last);
}

TEST_F(EditorTest, ShiftAddsToTheSelectionAndASurfaceIsInspected) {
    editor_->pointer = editor_->viewport.project({3, 0, -2.5f});
    press("N");
    EXPECT_LT(glm::distance(document().probes.at(1).size, vec3(8, 3, 6)), 0.1f);
    click({0, 1.5f, 0}, true);
    EXPECT_EQ(editor_->history().selection(), (Selection{1, 0}));

    click({2, 0, -2.5f});
    editor_->open->inspection.value().update(editor_->stage(), {});
    EXPECT_EQ(editor_->open->inspection.value().coverage.sky, 0);
    EXPECT_NEAR(editor_->open->inspection.value().trueHit.value().z, -3, 1e-3f);
}

TEST_F(EditorTest, AProbeRidesOnItsNode) {
    editor_->history().select({0});
    editor_->stage().seek(0.5f);
    rideOn(*editor_, "crate");
    EXPECT_NEAR(editor_->stage().probes()[0].center.y, 1.5f, 1e-5f);
    editor_->stage().seek(1.5f);
    EXPECT_NEAR(editor_->stage().probes()[0].center.y, 2.5f, 1e-5f);
}

TEST_F(EditorTest, FixingAFaultLowersTheErrorAndPlacingIsOneStep) {
    const Analysis& analysis = editor_->open->analysis;
    until([&] { return analysis.faultsCurrent() && analysis.measurement(); });
    const ProbeDocument before = document();
    const float error = analysis.measurement().value().error;
    fixFault(*editor_, analysis.faults().at(0));
    until([&] { return analysis.measurement().value().error != error; });
    EXPECT_LT(analysis.measurement().value().error, error);

    press("Ctrl+Z");
    press("Ctrl+P");
    until([&] { return !editor_->task.busy(); });
    EXPECT_NE(document(), before);
    press("Ctrl+Z");
    EXPECT_EQ(document(), before);
}

TEST_F(EditorTest, SavingKeepsUnknownKeys) {
    press("N");
    press("Ctrl+S");
    EXPECT_FALSE(editor_->unsaved());
    EXPECT_EQ(loadProbeFile(probeFile_).probes.size(), 2u);
    EXPECT_THAT(readFile(probeFile_), HasSubstr(R"("studio": "kept")"));
    launch();
    EXPECT_FALSE(editor_->question);
}

TEST_F(EditorTest, AFailedSaveKeepsTheEditsAndTheWindow) {
    press("N");
    std::filesystem::remove(probeFile_);
    std::filesystem::create_directory(probeFile_);
    press("Ctrl+Q");
    editor_->answer(0);
    EXPECT_THAT(notices(), HasSubstr("Not saved"));
    EXPECT_TRUE(editor_->unsaved());
    EXPECT_FALSE(editor_->closed);
}

TEST_F(EditorTest, AProbeFileThatDoesNotLoadIsNeverOverwritten) {
    press("N");
    writeFile(probeFile_, "{ half typed");
    press("Ctrl+S");
    EXPECT_THAT(notices(), HasSubstr("will not overwrite"));
    EXPECT_EQ(readFile(probeFile_), "{ half typed");
}

TEST_F(EditorTest, SavingOverProbesThatWereNotOpenedAsks) {
    launch("none");
    press("N");
    press("Ctrl+S");
    ASSERT_TRUE(editor_->question);
    EXPECT_EQ(loadProbeFile(probeFile_).probes.at(0).name, "hall");
    editor_->answer(0);
    EXPECT_EQ(loadProbeFile(probeFile_).probes.at(0).name, "room");
}

TEST_F(EditorTest, AKilledEditorsWorkIsOfferedBackButARunningOnesIsNot) {
    press("N");
    const ProbeDocument edited = document();
    EXPECT_EQ(RecoveryFile::findAbandoned(editor_->folder, scene_), nullptr);
    launch();
    editor_->answer(2);  // Ask next time.
    launch();
    editor_->answer(0);
    EXPECT_EQ(document(), edited);

    press("Ctrl+Q");
    editor_->answer(1);  // Don't save.
    EXPECT_TRUE(editor_->closed);
    launch();
    EXPECT_FALSE(editor_->question);
}

TEST_F(EditorTest, ASceneThatFailsToOpenLeavesTheEdits) {
    press("N");
    openFile(*editor_, folder_.write("broken.glb", "glTF"));
    editor_->answer(1);
    untilTold("broken.glb");
    EXPECT_EQ(document().probes.size(), 2u);
    EXPECT_EQ(editor_->recent, std::vector{scene_});
}

TEST_F(EditorTest, AReexportedSceneReloadsUnlessItIsBroken) {
    press("N");
    editor_->rig.look({0.3f, 0});
    const Camera camera = editor_->rig.camera();
    const std::shared_ptr<const Scene> first = editor_->stage().scene();
    writeFile(scene_, readFile(scene_).substr(0, 200));
    untilTold("stays as it was");
    EXPECT_EQ(editor_->stage().scene(), first);

    writeRoom(scene_, {12, 3, 6});
    untilTold("reloaded");
    EXPECT_NEAR(editor_->stage().rays()->bounds().size().x, 12, 1e-3f);
    EXPECT_EQ(document().probes.size(), 2u);
    EXPECT_EQ(editor_->rig.camera(), camera);
}

TEST_F(EditorTest, AProbeFileEditedElsewhereReloads) {
    writeFile(probeFile_, R"({"probes": []})");
    untilTold("reloaded");
    EXPECT_TRUE(document().probes.empty());
    EXPECT_FALSE(editor_->unsaved());
}

TEST_F(EditorTest, TheBrowserListsFoldersFirstAndTakesPastedPaths) {
    const std::vector<FolderEntry> entries = listFolder(folder_.path(), {".gltf"});
    ASSERT_EQ(entries.size(), 2u);
    EXPECT_EQ(entries[0].name, "state");
    EXPECT_EQ(typedPath("/a/b", " '../my room.glb'\n"), "/a/my room.glb");
    EXPECT_EQ(completed("a", {.kind = FileRequest::Kind::save, .extensions = {".tscn"}}), "a.tscn");
}

TEST(Actions, EachKeyDoesOneThingAndIsInTheManual) {
    const std::string manual = readFile(MIRRORBOX_KEYS_PAGE);
    std::set<std::string> taken{"W", "A", "S", "D", "Q", "E", std::string(classicKey)};
    for (const Action& each : actions()) {
        for (const std::string& chord : each.keys) {
            EXPECT_TRUE(taken.insert(chord).second) << chord;
            const size_t row = manual.find("`" + chord + "`");
            ASSERT_NE(row, std::string::npos) << chord;
            EXPECT_THAT(manual.substr(row, manual.find('\n', row) - row), HasSubstr(std::string(each.label())));
        }
    }
}

}  // namespace
}  // namespace mirrorbox
