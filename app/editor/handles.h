// Where the active probe's handles are on screen.
#pragma once

#include <span>

#include "app/editor/probe_box.h"
#include "app/editor/viewport.h"

namespace mirrorbox {

enum class Tool { resize, move, rotate, capture, margin, exclude };

struct Handle {
    enum class Kind { face, arrow, plane, center, ring };

    Kind kind = Kind::face;
    Face face;          ///< For the other kinds, just the axis: the one they follow, or are square to.
    vec3 anchor{0};     ///< The point that a drag starts from.
    vec3 direction{0};  ///< Unit length: along an arrow, or square to a face, a plane or a ring.
    vec2 pixel{0};      ///< Of the grip.
    /// The way on screen in which a drag goes along `direction`, or turns a ring forwards. Unit length.
    vec2 pull{0};
    /// The handle is seen so nearly end on that the pointer cannot follow it, and only its travel along `pull` counts.
    bool endOn = false;
    std::vector<Segment> outline;

    bool sameAs(const Handle& other) const { return kind == other.kind && face == other.face; }
};

/// The length of an arrow and the radius of a ring, in unscaled pixels.
inline constexpr float handleReach = 84;

/// A face whose middle is out of view has its handle on the part that is in view, so that a box can be resized from
/// inside it.
std::vector<Handle> layOutHandles(Tool tool, const Probe& probe, const Viewport& viewport);

std::optional<Handle> pickHandle(std::span<const Handle> handles, vec2 pixel, const Viewport& viewport);

}  // namespace mirrorbox
