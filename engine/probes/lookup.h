// The shaders' probe library, run on the CPU with Embree standing in for the distance cubes.
#pragma once

#include <memory>
#include <span>

#include "engine/probes/document.h"
#include "engine/probes/shading.h"
#include "engine/scene/rays.h"

namespace mirrorbox {

/// One probe's part in the light at a surface point.
struct ProbeShare {
    int probe = 0;
    float weight = 0;      ///< From its box and margin alone.
    float visibility = 1;  ///< Whether its capture point sees the surface.
    float share = 0;
};

struct Coverage {
    std::vector<ProbeShare> probes;  ///< Those that reach the point, with a share or not.
    float sky = 1;                   ///< This and the probes' shares sum to 1.
    bool nearestFallback = false;    ///< No probe reaches the point, and the nearest serves it anyway.
};

/// One cube sample of a reflection.
struct Tap {
    int probe = 0;
    float share = 0;    ///< What the taps leave of 1 is the sky's.
    vec3 direction{0};  ///< From the probe's capture point; unit length.
    vec3 target{0};     ///< Where the reflected ray is taken to end: on the box, or on a captured surface.
};

/// Safe to use from many threads. `rays` must outlive it.
class ProbeLookup {
public:
    /// `probes` come from worldProbes(), and `excluded` from nodesUnder().
    ProbeLookup(const Rays& rays, std::span<const Probe> probes, Shading shading, std::vector<bool> excluded = {});
    ~ProbeLookup();

    /// `normal` may be zero, for a point in the air.
    Coverage coverage(vec3 point, vec3 normal) const;
    /// The cube samples that a mirror at `point` shows along `reflected`.
    std::vector<Tap> reflect(vec3 point, vec3 normal, vec3 reflected) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace mirrorbox
