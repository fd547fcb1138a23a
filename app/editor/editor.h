// The editor's whole state. The window draws it, and actions and the pointer change it.
#pragma once

#include "app/editor/analysis.h"
#include "app/editor/camera_rig.h"
#include "app/editor/demos.h"
#include "app/editor/inspection.h"
#include "app/editor/section.h"
#include "app/editor/settings.h"
#include "app/editor/stored_probes.h"
#include "app/editor/user_state.h"

namespace mirrorbox {

class CubeRelay;

/// Something that the user must decide before going on. Enter gives the first answer, and Escape the last.
struct Question {
    struct Answer {
        std::string label;
        std::function<void()> action;  ///< May be empty.
    };

    std::string title;
    std::string text;
    std::vector<Answer> answers;
};

/// Asks the user for a path.
struct FileRequest {
    enum class Kind { open, save, folder };

    Kind kind = Kind::open;
    std::string title;
    std::vector<std::string> extensions;  ///< Of the files to list. Saving adds the first to a name without one.
    Path folder;
    std::string name;
    std::function<void(const Path&)> chosen;
};

/// Everything that belongs to one open scene.
struct OpenScene {
    OpenScene(Level level, FileWatch watch, StoredProbes probeStore, const Wake& wake, Notices& notices)
        : stage(std::move(level), std::move(watch), wake, notices),
          analysis(stage, wake, notices),
          store(std::move(probeStore)) {}

    LevelStage stage;
    Analysis analysis;
    StoredProbes store;
    std::optional<Inspection> inspection;
    const Demo* demo = nullptr;
    Camera home;
    Section section;  ///< Of the last floor plan.
    float scale = 1;  ///< About the size of a room. Lengths in the interface follow it.
    uint64_t recoveredRevision = 0;
};

struct Editor {
    Editor(Wake wakeUp, const Path& state) : wake(std::move(wakeUp)), folder(state), recovery(state), task(wake) {}

    /// Lets `seconds` pass, and takes in the results of other threads. Returns whether anything changed.
    bool update(float seconds);
    /// Runs `action`, and shows what it throws.
    void attempt(const std::function<void()>& action);
    /// Starts a job that the user waits for, or cancels.
    void startTask(std::string title, Worker::Job job);
    void answer(size_t index);
    /// Brings the copy of the unsaved work up to date.
    void keepUnsavedWork();

    /// Whether a question, a file request or a task has the user's attention.
    bool occupied() const { return question || fileRequest || task.busy(); }
    bool unsaved() const { return open && open->store.unsaved(open->stage.document()); }
    /// For the window.
    std::string title() const;
    /// What to draw. `errorMap` is left to the caller, who must keep the map alive.
    Frame frame() const;

    /// These need an open scene.
    LevelStage& stage() const { return open->stage; }
    History& history() const { return open->stage.history(); }

    Wake wake;
    Path folder;  ///< For the recent scenes and the unsaved work.
    Settings settings;
    Notices notices;
    CameraRig rig;
    Viewport viewport;
    std::optional<vec2> pointer;  ///< If it is over the picture.
    std::unique_ptr<OpenScene> open;
    std::vector<Path> recent;
    RecoveryFile recovery;

    std::optional<Question> question;
    std::optional<FileRequest> fileRequest;
    std::string taskTitle;
    std::shared_ptr<CubeRelay> cubes;  ///< While the task writes baked cubes.
    bool renaming = false;             ///< Asks the inspector to put the caret in the name.
    bool closed = false;
    std::optional<std::string> fatal;  ///< Why the editor closed by itself.
    Worker task;
};

}  // namespace mirrorbox
