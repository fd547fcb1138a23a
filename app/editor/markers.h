// Where the probes' capture points are on screen, and which probe a click means.
#pragma once

#include <span>

#include "app/editor/probe_box.h"
#include "app/editor/viewport.h"
#include "engine/scene/rays.h"

namespace mirrorbox {

struct Marker {
    int probe = 0;
    vec2 pixel{0};
    float radius = 0;     ///< In pixels: that of the chrome ball, or more if that is tiny.
    bool hidden = false;  ///< Behind a surface.
};

/// Whether a surface stands between the camera and `point`. One that the point lies on does not count.
bool hiddenFrom(const Viewport& viewport, const Rays& rays, vec3 point);

/// The nearest first. Of the hidden ones only the nearest few, so that a large level stays readable.
std::vector<Marker> layOutMarkers(std::span<const Probe> probes, const Viewport& viewport, const Rays& rays);

/// The probe whose marker is at `pixel`, or -1. Of markers that coincide, it takes the next after `active`.
int pickMarker(std::span<const Marker> markers, vec2 pixel, const Viewport& viewport, int active);

/// The probe with a box edge at `pixel`, or -1.
int pickEdge(std::span<const Probe> probes, vec2 pixel, const Viewport& viewport);

}  // namespace mirrorbox
