// Meshes made in code. Each has normals, one set of texture coordinates, bounds and material 0.
#pragma once

#include "engine/scene/scene.h"

namespace mirrorbox {

/// Faces along cross(u, v). Its texture coordinates cover the image once, upright when `v` points up.
Mesh quadMesh(vec3 center, vec3 halfU, vec3 halfV);

/// One side of a box, facing out or in. Faces are numbered +X -X +Y -Y +Z -Z.
Mesh boxFaceMesh(vec3 center, vec3 size, int face, bool inward);

Mesh boxMesh(vec3 center, vec3 size);

/// About the origin, with `segments` around its equator.
Mesh sphereMesh(float radius, int segments);

/// Adds the triangles of `part`, which has the same attributes unless `mesh` is empty.
void append(Mesh& mesh, const Mesh& part);

/// Moves the vertices, keeping the triangles' fronts even if `matrix` mirrors them.
Mesh transformed(Mesh mesh, const mat4& matrix);

/// Sets `bounds` from the positions.
void updateBounds(Mesh& mesh);

}  // namespace mirrorbox
