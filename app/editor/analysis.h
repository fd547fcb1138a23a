#pragma once

#include "app/editor/level_stage.h"
#include "app/editor/viewport.h"
#include "engine/probes/faults.h"
#include "engine/probes/measure.h"

namespace mirrorbox {

/// Keeps the error figure, the faults and the error view up to date with a stage, off the main thread.
class Analysis {
public:
    Analysis(LevelStage& stage, const Wake& wake, Notices& notices);

    /// `painted` is the shading of the error view, if that is on show. Returns whether a result came in.
    bool update(Shading shading, std::optional<Shading> painted, const Viewport& viewport);

    /// Null until the scene has been surveyed.
    const std::shared_ptr<const Survey>& survey() const { return survey_; }
    /// The latest, which may be an edit or two behind.
    const std::optional<Measurement>& measurement() const { return measurement_; }
    /// The error before the last step, or the drag in progress, that changed it.
    std::optional<float> previousError() const { return previousError_; }

    const std::vector<Fault>& faults() const { return faults_; }
    /// Whether the faults are those of the current document, so that their fixes apply.
    bool faultsCurrent() const;

    /// Null unless it was painted for that camera.
    std::shared_ptr<const ByteImage> errorMap(const Camera& camera) const;

private:
    struct Subject {
        uint64_t revision = 0;
        Shading shading;

        bool operator==(const Subject&) const = default;
    };
    struct Painting {
        Subject subject;
        Camera camera;
        const Rays* rays = nullptr;
        ivec2 size{0};

        bool operator==(const Painting&) const = default;
    };

    void followScene();
    void followError(const Subject& subject);
    void followFaults(const Subject& subject);
    void followPainting(const Painting& wanted);

    LevelStage& stage_;
    Notices& notices_;
    std::shared_ptr<const Scene> surveyed_;
    std::shared_ptr<const Survey> survey_;

    Subject measured_;
    std::optional<Measurement> measurement_;
    std::optional<float> settledError_;
    std::optional<float> previousError_;

    Subject searched_;
    uint64_t faultsRevision_ = 0;
    std::vector<Fault> faults_;

    Painting painting_;
    bool paintingFinely_ = false;
    Camera mapCamera_;
    std::shared_ptr<const ByteImage> map_;

    Worker surveyor_;
    Worker measurer_;
    Worker faultFinder_;
    Worker painter_;
};

}  // namespace mirrorbox
