#include "app/editor/level_stage.h"

#include <cmath>

#include "engine/scene/gltf.h"

namespace mirrorbox {
namespace {

bool sameImage(const SkySettings& a, const SkySettings& b) {
    return a.file == b.file && (!a.file.empty() || (a.sunAzimuth == b.sunAzimuth && a.sunElevation == b.sunElevation));
}

}  // namespace

FileWatch watchScene(const Path& sceneFile) {
    return FileWatch({sceneFile, Path(sceneFile).replace_extension(".bin")});
}

LevelStage::LevelStage(Level level, FileWatch watch, const Wake& wake, Notices& notices)
    : notices_(notices),
      history_(level.document),
      sceneWatch_(std::move(watch)),
      skyWatch_({level.document.sky.file}),
      skyMadeFor_(level.document.sky),
      skyMaker_(wake),
      rayBuilder_(wake),
      reloader_(wake) {
    adoptScene(std::move(level));
}

void LevelStage::adoptScene(Level level) {
    level_ = std::move(level);
    duration_ = animationLength(*level_.scene);
    pose_ = restPose(*level_.scene);
    rayBuilder_.cancel();
    rays_ = level_.rays();
    raysRevision_ = ++poseRevision_;
    play(playing_);
    if (time_ > 0) seek(time_);
}

bool LevelStage::update(float seconds) {
    if (playing_) seek(std::fmod(time_ + seconds, duration_));
    bool changed = playing_;
    const auto finish = [&](Worker& worker, const char* outcome) {
        try {
            changed |= worker.poll();
        } catch (const std::exception& failure) {
            notices_.warn(fmt::format("{}. {}", failure.what(), outcome));
            changed = true;
        }
    };
    finish(skyMaker_, "The sky stays as it was.");
    finish(reloader_, "The scene stays as it was.");
    finish(rayBuilder_, "Clicks may miss objects that have moved.");
    followSky();
    followPose();
    followFile();
    return changed;
}

Level LevelStage::level() const {
    Level level = level_;
    level.document = document();
    return level;
}

const std::vector<Probe>& LevelStage::probes() {
    const std::pair revision(history_.revision(), poseRevision_);
    if (revision != probesRevision_) probes_ = worldProbes(document(), *level_.scene, pose_);
    probesRevision_ = revision;
    return probes_;
}

void LevelStage::useSky(const Path& file, std::shared_ptr<const Sky> sky) {
    ProbeDocument edited = document();
    edited.sky.file = file;
    skyMaker_.cancel();
    skyMadeFor_ = edited.sky;
    skyWatch_ = FileWatch({file});
    level_.sky = std::move(sky);
    history_.apply("Change sky", std::move(edited));
}

void LevelStage::seek(float time) {
    time_ = glm::clamp(time, 0.0f, duration_);
    pose_ = poseAt(*level_.scene, time_);
    ++poseRevision_;
}

void LevelStage::rest() {
    playing_ = false;
    if (duration_ == 0) return;
    time_ = 0;
    pose_ = restPose(*level_.scene);
    ++poseRevision_;
}

void LevelStage::followSky() {
    if (skyMaker_.busy() || (sameImage(skyMadeFor_, document().sky) && !skyWatch_.changed())) return;
    skyMadeFor_ = document().sky;
    skyWatch_ = FileWatch({skyMadeFor_.file});
    skyMaker_.start([this, settings = skyMadeFor_](Progress&) -> Worker::Finish {
        return [this, sky = std::make_shared<const Sky>(makeSky(settings))] { level_.sky = sky; };
    });
}

void LevelStage::followPose() {
    if (raysRevision_ == poseRevision_ || rayBuilder_.busy() || (playing_ && Clock::now() < raysDue_)) return;
    raysRevision_ = poseRevision_;
    rayBuilder_.start([this, scene = level_.scene, pose = pose_](Progress&) -> Worker::Finish {
        const Clock::time_point start = Clock::now();
        const std::shared_ptr<const Rays> rays(new Rays(*scene, pose), [scene](const Rays* done) { delete done; });
        // While the animation plays, these take a twentieth of the time at most.
        return [this, rays, due = start + 20 * (Clock::now() - start)] {
            rays_ = rays;
            raysDue_ = due;
        };
    });
}

void LevelStage::followFile() {
    if (!sceneWatch_.changed()) return;
    reloader_.start([this, file = level_.sceneFile](Progress& progress) -> Worker::Finish {
        Level level;
        level.sceneFile = file;
        level.scene = std::make_shared<const Scene>(loadGltf(file, &progress));
        level.warnings = level.scene->warnings;
        level.rays();
        return [this, level]() mutable {
            level.probeFile = level_.probeFile;
            level.sky = level_.sky;
            adoptScene(std::move(level));
            notices_.resolve(sceneFile().string());
            notices_.tell(fmt::format("{} changed on disk, and was reloaded.", sceneFile().filename().string()));
        };
    });
}

}  // namespace mirrorbox
