#pragma once

#include <memory>
#include <optional>

#include "engine/scene/pose.h"

namespace mirrorbox {

struct Hit {
    float distance = 0;
    vec3 position{0};
    vec3 faceNormal{0};  ///< Of the triangle; like `normal`, turned to face the ray.
    vec3 normal{0};      ///< Interpolated.
    bool backFace = false;
    int instance = 0;
    int material = 0;
    uint32_t triangle = 0;
    vec2 barycentric{0};
};

struct RayFilter {
    bool seeThrough = false;  ///< Also hit glass and blended surfaces.
    bool backFaces = true;    ///< Also hit the backs of single-sided surfaces, which are not drawn.
    const std::vector<bool>* skipNodes = nullptr;
};

/// Ray queries against a posed scene. Safe to use from many threads. The scene must outlive it.
class Rays {
public:
    Rays(const Scene& scene, Pose pose);
    ~Rays();

    std::optional<Hit> trace(const Ray& ray, float maxDistance = infinity, const RayFilter& filter = {}) const;
    /// The distance to the first hit, or infinity. Cheaper than `trace`.
    float distance(const Ray& ray, float maxDistance = infinity, const RayFilter& filter = {}) const;

    const Scene& scene() const;
    const Pose& pose() const;
    const Bounds& bounds() const;
    /// How far to lift a ray's origin off a surface, given the scene's size and distance from the origin.
    float epsilon() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace mirrorbox
