#include "app/editor/editor.h"

namespace mirrorbox {
namespace {

/// Takes in a probe file that another program rewrote, unless that would bury edits.
bool followProbeFile(Editor& editor) {
    StoredProbes& store = editor.open->store;
    if (editor.history().previewing() || editor.occupied() || !store.rewritten()) return false;
    const std::string name = store.file().filename().string();
    editor.notices.resolve(store.file().string());
    if (editor.unsaved()) {
        editor.notices.tell(name +
                            " changed on disk. Your edits stay, and saving will ask before it replaces the file.");
    } else {
        editor.history().apply("Reload probes", store.reload());
        editor.notices.tell(name + " changed on disk, and was reloaded.");
    }
    return true;
}

std::optional<Shading> errorViewShading(const Settings& settings) {
    if (settings.look.view == View::error) return settings.shownLook().shading;
    if (settings.splitting && settings.split.left.view == View::error) return settings.split.left.shading;
    return std::nullopt;
}

}  // namespace

bool Editor::update(float seconds) {
    bool changed = notices.expire() || rig.gliding();
    const auto poll = [&](const std::function<bool()>& step) {
        bool result = true;
        attempt([&] { result = step(); });
        changed |= result;
    };
    poll([&] { return task.poll(); });
    if (!task.busy()) cubes.reset();
    rig.advance(seconds);
    viewport.camera = rig.camera();
    if (!open) return changed;

    changed |= open->stage.update(seconds);
    poll([&] { return followProbeFile(*this); });
    const Shading shading = settings.shownLook().shading;
    changed |= open->analysis.update(shading, errorViewShading(settings), viewport);
    if (!history().previewing()) keepUnsavedWork();
    return changed;
}

void Editor::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::bad_alloc&) {
        notices.warn("Out of memory. Your edits are kept; close other programs and try again.");
    } catch (const std::exception& failure) {
        notices.warn(fmt::format("{}.", failure.what()));
    }
}

void Editor::startTask(std::string title, Worker::Job job) {
    taskTitle = std::move(title);
    task.start(std::move(job));
}

void Editor::answer(size_t index) {
    if (!question) return;
    const std::function<void()> action = question->answers.at(index).action;
    question.reset();
    if (action) attempt(action);
}

void Editor::keepUnsavedWork() {
    if (!open || closed || open->recoveredRevision == history().revision()) return;
    open->recoveredRevision = history().revision();
    if (!unsaved()) return recovery.discard();
    try {
        recovery.keep({stage().sceneFile(), open->store.file(), stage().document()});
    } catch (const Error& error) {
        notices.warn(fmt::format("{}. Until you save, your edits would not outlive a crash.", error.what()));
    }
}

std::string Editor::title() const {
    if (!open) return "Mirrorbox";
    return fmt::format("{}{} - Mirrorbox", unsaved() ? "*" : "", stage().sceneFile().filename().string());
}

Frame Editor::frame() const {
    return {.camera = rig.camera(),
            .size = ivec2(viewport.size),
            .msaa = settings.msaa,
            .look = settings.shownLook(),
            .split = settings.splitting ? std::optional(settings.split) : std::nullopt,
            .exposure = settings.exposure,
            .solo = settings.solo && open ? history().active() : -1,
            .chromeBalls = settings.chromeBalls && settings.gizmos};
}

}  // namespace mirrorbox
