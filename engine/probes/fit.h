// Fits a probe's box to a room: furniture is ignored, and turned walls are followed. Probes are in world space.
#pragma once

#include "engine/probes/document.h"
#include "engine/scene/rays.h"

namespace mirrorbox {

/// An unnamed probe for the room around a point in the air, with its capture point in the open near the middle.
/// Where a wall or the ceiling is missing, the box ends with the geometry.
Probe fitRoomAt(const Rays& rays, vec3 point);

/// The same, for the room in front of the surface that the ray hits. Nothing if it hits none.
std::optional<Probe> fitRoomUnder(const Rays& rays, const Ray& ray);

/// `probe` with its box fitted to the room around its capture point, which moves only if it is inside something.
Probe refit(const Rays& rays, Probe probe);

}  // namespace mirrorbox
