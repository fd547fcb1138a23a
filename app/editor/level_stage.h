#pragma once

#include "app/editor/file_watch.h"
#include "app/editor/history.h"
#include "app/editor/worker.h"
#include "engine/probes/level.h"

namespace mirrorbox {

/// Watches a scene's file, and the buffer that exporters write beside it.
FileWatch watchScene(const Path& sceneFile);

/// What is on show: a level, the edits to its probes and the moment of its animation. The sky follows the document,
/// the rays follow the pose, and the scene follows its file, each off the main thread.
class LevelStage {
public:
    /// `watch` dates from before the level was read.
    LevelStage(Level level, FileWatch watch, const Wake& wake, Notices& notices);

    /// Returns whether anything changed.
    bool update(float seconds);

    History& history() { return history_; }
    const ProbeDocument& document() const { return history_.document(); }
    /// With the current document and sky.
    Level level() const;
    const Path& sceneFile() const { return level_.sceneFile; }
    const std::vector<std::string>& warnings() const { return level_.warnings; }
    const std::shared_ptr<const Scene>& scene() const { return level_.scene; }
    const std::shared_ptr<const Sky>& sky() const { return level_.sky; }
    /// They may lag behind a playing animation.
    const std::shared_ptr<const Rays>& rays() const { return rays_; }
    /// In world space.
    const std::vector<Probe>& probes();

    /// Makes the sky of `file`, which is already loaded, an undoable step.
    void useSky(const Path& file, std::shared_ptr<const Sky> sky);
    bool loadingSky() const { return skyMaker_.busy(); }
    bool reloading() const { return reloader_.busy(); }

    const Pose& pose() const { return pose_; }
    /// Grows with each change of the pose.
    uint64_t poseRevision() const { return poseRevision_; }
    float duration() const { return duration_; }
    float time() const { return time_; }
    void seek(float time);
    /// Stops, in the pose that the file gives.
    void rest();
    bool playing() const { return playing_; }
    void play(bool on) { playing_ = on && duration_ > 0; }

private:
    void followSky();
    void followPose();
    void followFile();
    void adoptScene(Level level);

    Notices& notices_;
    Level level_;
    History history_;
    FileWatch sceneWatch_;
    FileWatch skyWatch_;
    SkySettings skyMadeFor_;

    Pose pose_;
    uint64_t poseRevision_ = 0;
    float duration_ = 0;
    float time_ = 0;
    bool playing_ = false;

    std::shared_ptr<const Rays> rays_;
    uint64_t raysRevision_ = 0;
    Clock::time_point raysDue_;
    std::vector<Probe> probes_;
    std::pair<uint64_t, uint64_t> probesRevision_;

    Worker skyMaker_;
    Worker rayBuilder_;
    Worker reloader_;
};

}  // namespace mirrorbox
