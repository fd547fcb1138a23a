#include "app/editor/opening.h"

#include <algorithm>
#include <cmath>

#include "app/editor/folder_listing.h"
#include "app/editor/saving.h"
#include "engine/probes/probe_file.h"

namespace mirrorbox {
namespace {

std::vector<std::string> sceneExtensions() {
    return {".glb", ".gltf"};
}

std::vector<std::string> skyExtensions() {
    return {".hdr", ".exr", ".png", ".jpg", ".jpeg"};
}

Path absolutePath(const Path& file) {
    return std::filesystem::absolute(file).lexically_normal();
}

void show(Editor& editor, std::unique_ptr<OpenScene> scene) {
    Settings& settings = editor.settings;
    if (editor.open && editor.open->demo && editor.open->demo->hasStory) settings.look.shading = {};
    editor.open = std::move(scene);
    OpenScene& open = *editor.open;
    open.scale = typicalDistance(*open.stage.rays(), open.home);
    open.stage.play(true);
    editor.rig.jumpTo(open.home);
    settings.solo = false;
    settings.gridStep = std::pow(10.0f, std::round(std::log10(open.scale / 50)));
    editor.notices = {};
    if (open.demo) return;
    noteRecentScene(editor.folder, open.stage.sceneFile());
    editor.recent = recentScenes(editor.folder);
}

Worker::Finish load(Editor& editor, const OpenRequest& request, Progress& progress) {
    const Path file = absolutePath(request.scene);
    const FileWatch watch = watchScene(file);
    Level level = openLevel(request.scene, request.level, &progress);
    level.sceneFile = file;
    level.probeFile = absolutePath(level.probeFile);
    report(&progress, "Choosing a view", 0);
    level.rays();
    const Camera view = request.view(level);
    const StoredProbes store(level.probeFile, level.document,
                             !level.placedAutomatically && request.level.probes != "none");
    return [&editor, request, level, watch, store, view] {
        auto scene = std::make_unique<OpenScene>(level, watch, store, editor.wake, editor.notices);
        scene->demo = request.demo;
        scene->home = view;
        show(editor, std::move(scene));
        if (level.placedAutomatically) {
            editor.notices.tell("The probes were placed automatically. Save to keep them in a probe file.");
        }
        if (request.then) request.then();
    };
}

void startLoading(Editor& editor, const OpenRequest& request) {
    editor.startTask("Opening " + request.scene.filename().string(), [&editor, request](Progress& progress) {
        try {
            return load(editor, request, progress);
        } catch (const Error& error) {
            if (!request.required) throw;
            return Worker::Finish([&editor, message = std::string(error.what())] {
                editor.fatal = message;
                editor.closed = true;
            });
        }
    });
}

void restore(Editor& editor, const std::shared_ptr<RecoveryFile>& copy) {
    const UnsavedWork work = copy->read();
    const auto apply = [&editor, copy, work] {
        editor.history().apply("Restore edits", work.document);
        if (editor.unsaved()) editor.recovery.keep(work);
        copy->discard();
    };
    if (editor.stage().sceneFile() == work.sceneFile && editor.open->store.file() == work.probeFile) return apply();
    OpenRequest request{.scene = work.sceneFile, .then = apply};
    request.level.probes = std::filesystem::exists(work.probeFile) ? work.probeFile.string() : "none";
    for (const Demo& demo : demos) {
        if (absolutePath(demoRequest(demo).scene) == work.sceneFile) request.demo = &demo;
    }
    startLoading(editor, request);
}

void offerAbandonedWork(Editor& editor) {
    const auto copy = RecoveryFile::findAbandoned(editor.folder, editor.stage().sceneFile());
    if (!copy) return;
    editor.question = {"Restore unsaved edits?",
                       fmt::format("Mirrorbox stopped before your edits to the probes of {} were saved.",
                                   copy->read().sceneFile.string()),
                       {{"Restore", [&editor, copy] { restore(editor, copy); }},
                        {"Discard", [copy] { copy->discard(); }},
                        {"Ask next time", {}}}};
}

void openSky(Editor& editor, const Path& file) {
    editor.startTask("Opening " + file.filename().string(), [&editor, file](Progress&) -> Worker::Finish {
        return [&editor, file, sky = std::make_shared<const Sky>(loadSky(file))] { editor.stage().useSky(file, sky); };
    });
}

void importProbes(Editor& editor, const Path& file) {
    std::vector<std::string> warnings;
    editor.history().apply("Import probes", loadProbeFile(file, &warnings));
    editor.notices.tell(fmt::format("Imported the probes of {}.", file.filename().string()));
    for (const std::string& warning : warnings) editor.notices.warn(warning);
}

void browse(Editor& editor, std::string title, std::vector<std::string> extensions) {
    editor.fileRequest = {.title = std::move(title),
                          .extensions = std::move(extensions),
                          .folder = workingFolder(editor),
                          .chosen = [&editor](const Path& file) { openFile(editor, file); }};
}

}  // namespace

OpenRequest demoRequest(const Demo& demo) {
    return {.scene = assetsFolder() / demo.file, .demo = &demo};
}

void start(Editor& editor, OpenRequest request) {
    editor.recent = recentScenes(editor.folder);
    request.required = true;
    request.then = [&editor] { offerAbandonedWork(editor); };
    startLoading(editor, request);
}

void openScene(Editor& editor, const OpenRequest& request) {
    settleUnsavedWork(editor, [&editor, request] { startLoading(editor, request); });
}

void openFile(Editor& editor, const Path& file) {
    const std::string extension = extensionOf(file);
    if (hasExtension(file, sceneExtensions())) return openScene(editor, {.scene = file});
    if (!hasExtension(file, skyExtensions()) && extension != ".json") {
        fail("{}: not a scene (.glb, .gltf), a sky (.hdr, .exr, .png, .jpg) or a probe file (.json)", file.string());
    }
    if (!editor.open) fail("{}: open a scene first", file.string());
    extension == ".json" ? importProbes(editor, file) : openSky(editor, absolutePath(file));
}

void browseForScene(Editor& editor) {
    browse(editor, "Open a scene", sceneExtensions());
}

void browseForSky(Editor& editor) {
    browse(editor, "Open a sky", skyExtensions());
}

void browseForProbes(Editor& editor) {
    browse(editor, "Import a probe file", {".json"});
}

Path workingFolder(const Editor& editor) {
    if (editor.open && !editor.open->demo) return editor.stage().sceneFile().parent_path();
    return std::filesystem::current_path();
}

}  // namespace mirrorbox
