#include "app/editor/saving.h"

#include "app/editor/cube_relay.h"
#include "app/editor/opening.h"

namespace mirrorbox {
namespace {

void confirmReplacing(Editor& editor, const Path& file, const char* why, const std::function<void()>& write) {
    editor.question = {fmt::format("Replace {}?", file.filename().string()),
                       fmt::format("{} {}", file.string(), why),
                       {{"Replace", write}, {"Cancel", {}}}};
}

/// Runs a step of a save, and on failure says that nothing is lost.
void orKeepEdits(const std::function<void()>& step) {
    try {
        step();
    } catch (const Error& error) {
        fail("Not saved: {}. Your edits are still here", error.what());
    }
}

void saveTo(Editor& editor, const Path& file, const std::function<void()>& then) {
    editor.history().commit();
    const auto write = [&editor, file, then] {
        orKeepEdits([&] { editor.open->store.save(file, editor.stage().document()); });
        editor.recovery.discard();
        editor.notices.resolve("Not saved");
        editor.notices.tell("Saved " + file.string());
        if (then) then();
    };
    bool unseen = false;
    orKeepEdits([&] { unseen = editor.open->store.holdsUnseenWork(file); });
    unseen ? confirmReplacing(editor, file, "holds probes other than those that you opened.", write) : write();
}

void startBaking(Editor& editor, BakeFormat format, const Path& folder) {
    editor.stage().rest();
    editor.cubes = std::make_shared<CubeRelay>();
    const auto job = [&editor, format, folder, level = editor.stage().level(),
                      relay = editor.cubes](Progress& progress) {
        const auto fetch = [&](int probe) { return relay->fetch(probe, editor.wake, progress); };
        writeBakedProbes(level, format, folder, fetch, &progress);
        return Worker::Finish([&editor, folder] { editor.notices.tell("Baked the probes to " + folder.string()); });
    };
    editor.startTask("Baking the probes", job);
}

void startExporting(Editor& editor, ExportTarget target, const Path& file) {
    editor.startTask("Exporting", [&editor, target, file, level = editor.stage().level()](Progress&) {
        std::string text = "Wrote " + file.string();
        for (const std::string& loss : exportProbes(level, target, file)) text += "\n\n" + loss;
        return Worker::Finish([&editor, text] { editor.question = {"Exported", text, {{"Close", {}}}}; });
    });
}

}  // namespace

void save(Editor& editor, const std::function<void()>& then) {
    const Path file = editor.open->store.file();
    const bool demoFile = editor.open->demo && file.parent_path() == editor.stage().sceneFile().parent_path();
    demoFile ? saveAs(editor, then) : saveTo(editor, file, then);
}

void saveAs(Editor& editor, const std::function<void()>& then) {
    editor.fileRequest = {FileRequest::Kind::save,
                          "Save the probes",
                          {".probes.json", ".json"},
                          workingFolder(editor),
                          editor.open->store.file().filename().string(),
                          [&editor, then](const Path& file) { saveTo(editor, file, then); }};
}

void settleUnsavedWork(Editor& editor, const std::function<void()>& then) {
    if (!editor.unsaved()) return then();
    editor.question = {"Save your edits?",
                       fmt::format("The probes of {} have changed.", editor.stage().sceneFile().filename().string()),
                       {{"Save", [&editor, then] { save(editor, then); }}, {"Don't save", then}, {"Cancel", {}}}};
}

void quit(Editor& editor) {
    editor.task.cancel();
    editor.fileRequest.reset();
    settleUnsavedWork(editor, [&editor] {
        editor.recovery.discard();
        editor.closed = true;
    });
}

void bakeToFiles(Editor& editor, BakeFormat format) {
    const auto chosen = [&editor, format](const Path& folder) {
        const auto write = [&editor, format, folder] { startBaking(editor, format, folder); };
        const bool used = std::filesystem::exists(folder / "manifest.json");
        used ? confirmReplacing(editor, folder, "holds an earlier bake.", write) : write();
    };
    editor.fileRequest = {FileRequest::Kind::folder,
                          "Bake to a folder",
                          {},
                          workingFolder(editor),
                          editor.stage().sceneFile().stem().string() + "-probes",
                          chosen};
}

void exportTo(Editor& editor, ExportTarget target) {
    const auto chosen = [&editor, target](const Path& file) {
        const auto write = [&editor, target, file] { startExporting(editor, target, file); };
        std::filesystem::exists(file) ? confirmReplacing(editor, file, "already exists.", write) : write();
    };
    const std::string extension = exportTargetExtensions.at(static_cast<size_t>(target));
    editor.fileRequest = {FileRequest::Kind::save,
                          "Export the probes",
                          {extension},
                          workingFolder(editor),
                          editor.stage().sceneFile().stem().string() + "-probes" + extension,
                          chosen};
}

}  // namespace mirrorbox
