// The two ways of choosing probes for a space: one for tracing through distance cubes, one for box projection.
#pragma once

#include "engine/probes/place.h"

namespace mirrorbox {

/// A room, or the open air around the subject.
struct Zone {
    TurnedBox box;
    vec3 middle{0};
    bool outdoors = false;

    /// Whether a capture there would be in the box and clear of surfaces. A zone's first capture also gives it its
    /// diffuse light and serves rough surfaces, so it keeps to the middle heights and stays further from things.
    bool admits(const Rays& rays, vec3 capture, bool first) const;
};

class Planner {
public:
    virtual ~Planner() = default;

    /// Gives the zone the best first probe.
    virtual void open(size_t zone) = 0;
    /// Searches for one more probe. Returns the error that it would remove, in the weights of the survey's reflections.
    virtual float propose(size_t zone) = 0;
    /// Adds the last proposal.
    virtual void accept(size_t zone) = 0;
    /// Moves the zone's new probes to suit each other.
    virtual void refine(size_t zone) = 0;
    /// Those added, unnamed.
    virtual std::vector<Probe> probes(size_t zone) const = 0;
};

/// What a planner works from. It must outlive the planner.
struct PlanningBrief {
    const Survey& survey;
    const ProbeDocument& document;
    Shading shading;
    std::vector<Zone> zones;
    std::vector<Probe> kept;  ///< In world space.
    bool thorough = false;    ///< Search for seconds rather than for a moment.
};

std::unique_ptr<Planner> sightPlanner(const PlanningBrief& brief);
std::unique_ptr<Planner> boxPlanner(const PlanningBrief& brief);

}  // namespace mirrorbox
