// Normals and tangents for meshes that came without them. Both may add vertices.
#pragma once

#include "engine/scene/scene.h"

namespace mirrorbox {

/// Gives each triangle its own plane's normal, as glTF requires of a mesh without normals.
void generateFlatNormals(Mesh& mesh);

/// Replaces normals that have no direction with that of a triangle they belong to, and makes the rest unit length.
void repairNormals(Mesh& mesh);

/// Tangents in glTF's convention: along +u, with cross(normal, tangent) * w pointing up the image, along -v.
void generateTangents(Mesh& mesh, int uvSet);

/// Generates tangents if the material has a normal map and the mesh has none that are usable.
void ensureTangents(Mesh& mesh, const Material& material);

}  // namespace mirrorbox
