#pragma once

#include <optional>

#include "app/editor/viewport.h"
#include "engine/probes/document.h"
#include "engine/scene/rays.h"

namespace mirrorbox {

/// The editor's camera, and the ways to steer it. Steering ends a glide.
class CameraRig {
public:
    const Camera& camera() const { return camera_; }

    void jumpTo(const Camera& camera);
    /// Moves there over the next calls of advance().
    void glideTo(const Camera& camera);
    bool gliding() const { return glide_.has_value(); }
    void advance(float seconds);

    /// Turns right and down by that many radians, about `pivot`. The camera never turns over.
    void orbit(vec3 pivot, vec2 angles);
    void look(vec2 angles) { orbit(camera_.position, angles); }
    /// Moves right and down in the picture's plane.
    void pan(vec2 distance);
    /// Scales the distance to `target`, which stays where it is in the picture.
    void zoom(vec3 target, float factor);
    /// Moves to the right, up in the world, and forwards. In a plan, forwards is up the picture.
    void fly(vec3 distance);

    /// Looks straight down on `area`, with everything above `cutHeight` cut away.
    void enterPlan(const Bounds& area, float cutHeight, float aspect);
    void leavePlan();
    bool inPlan() const { return beforePlan_.has_value(); }
    /// The camera that a plan will give way to, or else the current one.
    const Camera& walkingCamera() const { return beforePlan_ ? *beforePlan_ : camera_; }

private:
    struct Glide {
        Camera from;
        Camera to;
        float fraction = 0;
    };

    Camera camera_;
    std::optional<Glide> glide_;
    std::optional<Camera> beforePlan_;
};

/// `lens`, moved to look from one point at another.
Camera aimed(Camera lens, vec3 from, vec3 to);

/// A view of a world-space probe, near the heading of `current`, that no wall blocks.
Camera viewOfProbe(const Rays& rays, const Probe& probe, const Camera& current);

/// How far away things typically are in this view. Speeds and the grid follow it, so that nothing assumes metres.
float typicalDistance(const Rays& rays, const Camera& camera);

}  // namespace mirrorbox
