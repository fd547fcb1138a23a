// What tracing through distance cubes asks of capture points: that between them they see each reflected ray, and above
// all its end. This stands in for the full lookup where thousands of placements are compared, as the cost of a set of
// captures is simply the sum, over targets, of the least cost that any of them has.
#pragma once

#include "engine/probes/box_index.h"
#include "engine/probes/survey.h"

namespace mirrorbox {

/// A point of a reflected ray.
struct SightTarget {
    vec3 point{0};
    vec3 home{0};  ///< A probe can serve it if its box holds this: the point itself or, for the sky, the ray's start.
    float weight = 0;                 ///< The error that follows if no capture sees it.
    const Reflection* end = nullptr;  ///< Set if the point is where that ray ends.
};

/// For each target, the error that one capture, or the best of several, leaves.
using SightCosts = std::vector<float>;

/// The targets that lie in one box.
struct SightTargets {
    std::vector<SightTarget> targets;
    float weight = 0;  ///< That of the reflections which they stand for.
    float kept = 1;    ///< The part of the box's targets that are here. Divide a sum of costs by it.

    SightCosts unseen() const;
    SightCosts costsFrom(const Rays& rays, vec3 capture, int resolution) const;
    /// The same for a probe, which serves only what its box holds.
    SightCosts costsOf(const Rays& rays, const Probe& probe, int resolution) const;
};

enum class Sharing { smallestBox, everyBox };

/// Sorts the points of the survey's reflections into boxes, at most about `most` into each.
std::vector<SightTargets> sightTargets(const Survey& survey, const std::vector<TurnedBox>& boxes, size_t most,
                                       Sharing sharing);

/// How much lower the sum of `costs` would be with `added`.
float gainOver(const SightCosts& costs, const SightCosts& added);
void lowerTo(SightCosts& costs, const SightCosts& added);

}  // namespace mirrorbox
