// Pulls a dragged box onto the grid or the scene's surfaces. Probes are in world space.
#pragma once

#include "app/editor/probe_box.h"
#include "engine/scene/rays.h"

namespace mirrorbox {

struct Snapping {
    float gridStep = 0;              ///< 0 for no grid.
    const Rays* surfaces = nullptr;  ///< Null for no surfaces. One within reach wins over the grid.
};

/// How far `point` must move along the unit `direction` to lie on the grid.
float offsetToGrid(vec3 point, vec3 direction, float step);

/// How far the face must move outwards to lie on a parallel surface that is within `reach`. Of several, it takes the
/// one that covers most of the face, so that a wall wins over the picture on it.
std::optional<float> offsetToSurface(const Rays& rays, const Probe& probe, Face face, float reach);

/// The turn about +Y, of at most `reach` radians, that squares the box with the walls around its capture point.
std::optional<float> turnToWalls(const Rays& rays, const Probe& probe, float reach);

}  // namespace mirrorbox
