#pragma once

#include "engine/probes/sampling.h"
#include "engine/scene/camera.h"
#include "engine/scene/pose.h"

namespace mirrorbox {

/// Picks random points on a scene's surfaces. Half go by area and half favour small objects, so that a wide ground
/// plane does not take them all. The scene and the pose must outlive it.
class SurfacePoints {
public:
    SurfacePoints(const Scene& scene, const Pose& pose);

    bool empty() const { return areas_.empty() || !(areas_.back() > 0); }
    /// A point, and the normal of its front or, at random if it has two fronts, of either.
    Ray pick(SeededRandom& random) const;

private:
    const Scene& scene_;
    const Pose& pose_;
    // Running sums.
    std::vector<std::vector<double>> triangleAreas_;  ///< For each mesh.
    std::vector<double> areas_;                       ///< Of the instances.
    std::vector<double> rootAreas_;
};

}  // namespace mirrorbox
