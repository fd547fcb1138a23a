// Draws the faces of a cube with the forward pass.
#pragma once

#include "engine/render/cube_filter.h"
#include "engine/render/forward_pass.h"

namespace mirrorbox {

/// What a capture point can see. It serves every pass, for as long as nothing there moves.
struct Sight {
    vec3 eye{0};
    float near = 1;
    std::array<DrawList, 6> faces;
    Bounds seen;
    bool enclosed = false;  ///< Whether nothing outside `seen` could come into view.
};

/// `excluded` says of each node whether captures leave it out.
Sight sightFrom(const Geometry& geometry, vec3 eye, int resolution, const std::vector<bool>& excluded);

/// Records faces `first` up to `end`, and a barrier. The forward pass must be bound.
void captureFaces(const gpu::Commands& commands, ForwardPass& forward, const CaptureTarget& target, const Sight& sight,
                  Shading shading, int first = 0, int end = 6);

}  // namespace mirrorbox
