// One reflected ray, and how far what the probes show along it is from the truth.
#pragma once

#include "engine/probes/lookup.h"

namespace mirrorbox {

struct Reflection {
    vec3 point{0};
    vec3 normal{0};
    Ray ray;                  ///< Starts just off the surface.
    float viewDistance = 0;   ///< From the viewer to `point`.
    float length = infinity;  ///< From there to what it really shows; infinity for the sky.
    vec3 hitNormal{0};
    int hitMaterial = -1;
    float roughness = 0;
    float weight = 1;

    vec3 hitPoint() const { return ray.at(length); }
    /// The error of showing a point this far from the true one, on the same surface.
    float errorOfOffset(float offset) const;
    /// The error that is left when a capture sees the true point, but in texels of finite size.
    float errorOfTexels(vec3 capture, int resolution) const;
};

/// The mirror reflection of `view` at the surface that it hit.
Reflection reflectionAt(const Rays& rays, const Ray& view, const Hit& hit);

/// Safe to use from many threads. `rays` must outlive it.
class ReflectionJudge {
public:
    /// Uses the document's settings, and in place of its own probes these, which are in world space with margins set.
    ReflectionJudge(const Rays& rays, const ProbeDocument& document, std::vector<Probe> probes, Shading shading);

    /// A probe's or, for -1, the sky's part in one reflection.
    struct Part {
        int probe = -1;
        float share = 0;
        float error = 0;
    };
    std::vector<Part> parts(const Reflection& reflection) const;
    /// From 0 to 1.
    float error(const Reflection& reflection) const;

private:
    const Rays& rays_;
    std::vector<Probe> probes_;
    std::vector<bool> excluded_;
    int resolution_;
    ProbeLookup lookup_;
};

}  // namespace mirrorbox
