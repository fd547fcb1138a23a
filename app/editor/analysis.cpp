#include "app/editor/analysis.h"

namespace mirrorbox {

Analysis::Analysis(LevelStage& stage, const Wake& wake, Notices& notices)
    : stage_(stage), notices_(notices), surveyor_(wake), measurer_(wake), faultFinder_(wake), painter_(wake) {}

bool Analysis::update(Shading shading, std::optional<Shading> painted, const Viewport& viewport) {
    followScene();
    bool changed = false;
    for (Worker* worker : {&surveyor_, &measurer_, &faultFinder_, &painter_}) {
        try {
            changed |= worker->poll();
        } catch (const std::exception& failure) {
            notices_.warn(fmt::format("The reflections could not be measured: {}.", failure.what()));
            changed = true;
        }
    }
    const uint64_t revision = stage_.history().revision();
    if (survey_) {
        followError({revision, shading});
        followFaults({revision, shading});
    }
    if (painted) followPainting({{revision, *painted}, viewport.camera, stage_.rays().get(), ivec2(viewport.size)});
    return changed;
}

bool Analysis::faultsCurrent() const {
    return faultsRevision_ == stage_.history().revision() && !faultFinder_.busy();
}

std::shared_ptr<const ByteImage> Analysis::errorMap(const Camera& camera) const {
    return camera == mapCamera_ ? map_ : nullptr;
}

void Analysis::followScene() {
    if (surveyed_ == stage_.scene()) return;
    surveyed_ = stage_.scene();
    survey_.reset();
    measured_ = searched_ = {};
    faultsRevision_ = 0;
    measurer_.cancel();
    faultFinder_.cancel();
    surveyor_.start([this, level = stage_.level()](Progress& progress) mutable -> Worker::Finish {
        return [this, survey = level.survey(&progress)] { survey_ = survey; };
    });
}

// A measurement is left to finish, or a drag would cancel them all.
void Analysis::followError(const Subject& subject) {
    if (measurer_.busy()) return;
    if (measurement_ && subject == measured_ && !stage_.history().previewing()) settledError_ = measurement_->error;
    if (subject == measured_) return;
    measured_ = subject;
    measurer_.start([this, survey = survey_, document = stage_.document(), subject](Progress& progress) {
        return Worker::Finish([this, result = measure(*survey, document, subject.shading, &progress)] {
            if (settledError_ != result.error) previousError_ = settledError_;
            measurement_ = result;
        });
    });
}

void Analysis::followFaults(const Subject& subject) {
    if (subject == searched_ || stage_.history().previewing()) return;
    searched_ = subject;
    faultFinder_.start([this, survey = survey_, document = stage_.document(), subject](Progress& progress) {
        return Worker::Finish([this, subject, found = findFaults(*survey, document, subject.shading, &progress)] {
            faults_ = found;
            faultsRevision_ = subject.revision;
        });
    });
}

// A coarse map follows each change, and a fine one comes once the changes stop.
void Analysis::followPainting(const Painting& wanted) {
    const bool same = wanted == painting_;
    if (same ? painter_.busy() || paintingFinely_ : painter_.busy() && !paintingFinely_) return;
    painting_ = wanted;
    paintingFinely_ = same;
    const int rows = glm::min(wanted.size.y, paintingFinely_ ? 540 : 120);
    const ivec2 size(glm::max(wanted.size.x * rows / wanted.size.y, 1), rows);
    painter_.start([this, rays = stage_.rays(), document = stage_.document(), wanted, size](Progress& progress) {
        const auto map = std::make_shared<const ByteImage>(
            paintError(*rays, document, wanted.subject.shading, wanted.camera, size, &progress));
        return Worker::Finish([this, map, camera = wanted.camera] {
            map_ = map;
            mapCamera_ = camera;
        });
    });
}

}  // namespace mirrorbox
