#pragma once

#include "engine/probes/document.h"

namespace mirrorbox {

/// The box of a room or a probe, in world space.
struct TurnedBox {
    vec3 center{0};
    vec3 size{1};  ///< Full extents.
    quat rotation = noRotation;

    static TurnedBox of(const Probe& probe) { return {probe.center, probe.size, probe.rotation}; }

    vec3 toLocal(vec3 point) const { return glm::conjugate(rotation) * (point - center); }
    /// `fraction` runs from -0.5 to 0.5 along each of the box's axes.
    vec3 at(vec3 fraction) const { return center + rotation * (fraction * size); }
    /// Bit `axis` of `index`, from 0 to 7, picks the side.
    vec3 corner(int index) const { return at(vec3(index & 1, (index >> 1) & 1, index >> 2) - 0.5f); }
    /// How far a point is past the farthest face; negative inside.
    float outside(vec3 point) const { return largest(glm::abs(toLocal(point)) - size / 2.0f); }
    bool contains(vec3 point) const { return outside(point) <= 0; }
    /// False only if the boxes are surely apart.
    bool mayTouch(const TurnedBox& other) const {
        return 2 * glm::distance(center, other.center) < glm::length(size) + glm::length(other.size);
    }
    float floorArea() const { return size.x * size.z; }
    float volume() const { return floorArea() * size.y; }
    Bounds bounds() const {
        Bounds all;
        for (int i = 0; i < 8; ++i) all.add(corner(i));
        return all;
    }
    bool operator==(const TurnedBox&) const = default;
};

}  // namespace mirrorbox
