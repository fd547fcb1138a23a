// Modelling tools. Their meshes have positions and normals; Site gives them texture coordinates.
#pragma once

#include <functional>

#include "engine/scene/shapes.h"
#include "engine/scene/transform.h"

namespace mirrorbox::demos {

using Outline = std::vector<vec2>;

/// A turn by `degrees` about `axis`.
mat4 turned(float degrees, vec3 axis);

/// Stands at `from` on the floor plan, with +X towards `to` and +Y up. What is built in it faces +Z.
mat4 facade(vec2 from, vec2 to);

/// Points of a circle between two angles in degrees, both ends included.
Outline arc(vec2 center, float radius, float from, float to, int segments);

/// Anticlockwise in XY. As a floor plan, whose second coordinate is Z, its sides face inward.
Outline rectangle(vec2 low, vec2 high);

Outline joined(std::initializer_list<Outline> pieces);
Outline reversed(Outline outline);

/// Moves a path sideways, to its right in XY, mitring the corners.
Outline offset(const Outline& path, float distance, bool closed);

/// A skin over a grid of points, facing the viewer when columns run right and rows run up. It is smooth except at
/// sharp folds. Large faces outweigh small ones, so a bevel rounds an edge and leaves its neighbours flat.
Mesh loft(const std::vector<std::vector<vec3>>& rows);

/// A moulding along a path in XY. The profile's points are (to the path's right, +Z), with the solid on their left.
Mesh sweep(const Outline& profile, const Outline& path, bool closed);

/// The same along a floor plan. The profile's points are (the way that a facade() of the path faces, up).
Mesh sweepLevel(const Outline& profile, Outline plan, bool closed);

/// Turns (radius, height) points, from the bottom up, about +Y.
Mesh lathe(const Outline& profile, int segments);

/// Carries an anticlockwise section along a curve of t from 0 to 1. `up` gives the direction of the section's +Y.
Mesh tube(const Outline& section, int segments, const std::function<vec3(float)>& curve,
          const std::function<vec3(float)>& up);

Mesh bevelBox(vec3 center, vec3 size, float bevel);

/// Adds a flat, convex, anticlockwise polygon in XY, facing +Z. Repeated corners are fine.
void addPolygon(Mesh& mesh, const Outline& corners);
Mesh polygon(const Outline& corners);

/// A convex floor plan, facing up.
Mesh levelPolygon(const Outline& plan, float height);

}  // namespace mirrorbox::demos
