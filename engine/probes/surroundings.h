// What there is around a point in the air.
#pragma once

#include "engine/probes/turned_box.h"
#include "engine/scene/rays.h"

namespace mirrorbox {

/// Everything that bounds a room, window panes included.
inline constexpr RayFilter solidSurfaces{.seeThrough = true, .backFaces = true};
/// What a capture records in its distances.
inline constexpr RayFilter drawnSurfaces{.seeThrough = false, .backFaces = false};

struct Surroundings {
    float nearest = infinity;  ///< The distance to the nearest surface.
    float typical = infinity;  ///< The median distance over all directions.
    float open = 0;            ///< The part of the directions in which there is nothing.
    float backs = 0;           ///< The part in which the nearest thing is the undrawn back of a surface.

    bool insideSolid() const { return backs > 0.5f; }
};

Surroundings lookAround(const Rays& rays, vec3 point, int directions = 32, RayFilter filter = solidSurfaces);

/// Whether nothing lies between two points, of which `to` may be on a surface.
bool inSight(const Rays& rays, vec3 from, vec3 to, const RayFilter& filter = solidSurfaces);

/// The part of a box's space that can be seen from a place, judged by so many points.
float partInSight(const Rays& rays, vec3 from, const TurnedBox& box, int points,
                  const RayFilter& filter = solidSurfaces);

/// Whether a point is inside something small and closed: shut off from the room around it or, if there is none, from
/// the sky.
bool shutIn(const Rays& rays, vec3 point, const TurnedBox* room, const RayFilter& filter = {});

}  // namespace mirrorbox
