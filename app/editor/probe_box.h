// The geometry of a world-space probe's box.
#pragma once

#include <array>
#include <vector>

#include "engine/probes/document.h"

namespace mirrorbox {

struct Face {
    int axis = 0;
    float side = 1;  ///< +1 or -1.

    bool operator==(const Face&) const = default;
};

inline constexpr std::array<Face, 6> boxFaces{{{0, 1}, {0, -1}, {1, 1}, {1, -1}, {2, 1}, {2, -1}}};

vec3 boxAxis(const Probe& probe, int axis);
vec3 faceNormal(const Probe& probe, Face face);
/// `uv` runs from -1 to 1 across the face.
vec3 facePoint(const Probe& probe, Face face, vec2 uv = vec2(0));
std::vector<vec3> faceCorners(const Probe& probe, Face face);
std::array<std::array<vec3, 2>, 12> boxEdges(const Probe& probe);

/// How far it is from the middle of the box to its surface along a unit direction.
float reachAlong(const Probe& probe, vec3 direction);

/// The margin, as the probe file gives it, that has this length.
float marginFraction(const Probe& probe, float length);
/// The box grown by its margin.
Probe marginShell(Probe probe);

}  // namespace mirrorbox
