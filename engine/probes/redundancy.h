// Whether a probe could go without being missed. Probes are in world space, with their margins set.
#pragma once

#include <map>

#include "engine/probes/sight.h"

namespace mirrorbox {

bool reachesNoSurface(const Rays& rays, const Probe& probe);

/// `survey` and `probes` must outlive it.
class Redundancy {
public:
    Redundancy(const Survey& survey, const std::vector<Probe>& probes, int resolution, Shading shading);

    /// Whether other probes, not counting the `deleted` ones, cover this one's box and see all that it sees.
    bool othersSuffice(int probe, const std::vector<bool>& deleted);

private:
    std::vector<int> rivalsOf(int probe, const std::vector<bool>& deleted) const;
    const SightCosts& costs(int box, int probe);

    const Survey& survey_;
    const std::vector<Probe>& probes_;
    int resolution_;
    Shading shading_;
    std::vector<TurnedBox> boxes_ = boxesOf(probes_);
    BoxIndex index_{boxes_};
    std::vector<SightTargets> targets_;  ///< For each probe's box; made when first needed.
    int costsBox_ = -1;
    std::map<int, SightCosts> costs_;  ///< Of each probe, over the targets of `costsBox_` and of boxes equal to it.
};

}  // namespace mirrorbox
