// Rooms: spaces that walls enclose, each as an upright box.
#pragma once

#include <array>

#include "engine/core/progress.h"
#include "engine/probes/turned_box.h"
#include "engine/scene/rays.h"

namespace mirrorbox {

struct Room {
    TurnedBox box;
    vec3 middle{0};                ///< In the open, near the box's centre.
    std::array<bool, 6> closed{};  ///< Whether there is a surface at the +X -X +Y -Y +Z -Z side.
    bool levelFloor = false;       ///< As the inside of a ball or a statue has not.
    int flatWalls = 0;
    float sky = 0;  ///< The part of all directions in which, from halfway up, the sky is seen, through glass too.

    int walls() const { return closed[0] + closed[1] + closed[4] + closed[5]; }
    bool roofed() const { return closed[2]; }

    bool curved() const { return flatWalls == 0; }
    float height() const { return box.size.y; }
    /// As opposed to a corner or a stage set, which is looked into from outside.
    bool enclosed() const { return walls() + roofed() >= 3; }
    bool shallow() const { return height() < 0.25f * std::sqrt(box.floorArea()); }
    /// As opposed to a yard or a terrace too, which the sky alone lights well enough.
    bool interior() const { return enclosed() && (roofed() || !shallow()); }
};

/// How far a probe's box may miss a wall of this room. It allows for a box that takes in the wall's thickness.
inline float allowedMisfit(const TurnedBox& room) {
    return 0.2f * std::min(room.size.y, 2 * smallest(room.size));
}

/// The room around a point in the air.
Room roomAround(const Rays& rays, vec3 point);

/// A place in the open near `wanted`, inside `box`, that can be reached from `from`.
vec3 openPlaceNear(const Rays& rays, const TurnedBox& box, vec3 wanted, vec3 from);

/// An unnamed probe that fills the box, with its numbers rounded for people to read.
Probe probeFilling(const TurnedBox& box, vec3 capture);

/// `point` rounded to a power of ten that is at most a thousandth of `scale`.
vec3 rounded(vec3 point, float scale);

/// All the scene's rooms, the largest first. The insides of walls and furniture are not rooms.
std::vector<Room> findRooms(const Rays& rays, Progress* progress = nullptr);

/// The bounds of the scene without its ground plane, if it has one and more besides.
Bounds subjectBounds(const Rays& rays);

}  // namespace mirrorbox
