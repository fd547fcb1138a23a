#pragma once

#include "engine/scene/gltf/nodes.h"

namespace mirrorbox::gltf {

/// A Mesh that is still to be decoded.
struct MeshPlan {
    int mesh = 0;  ///< In the file.
    int primitive = 0;
    int node = -1;  ///< The file's node, if its skin or morph weights make this copy its own.
};

/// Fills `scene.instances`, and returns the meshes that they index. Checks the limits on geometry first. Throws Error.
std::vector<MeshPlan> placeMeshes(const Source& source, const Hierarchy& hierarchy, Scene& scene);

/// For each joint of the node's skin, the matrix to the node's space from the mesh's. Throws Error.
std::vector<mat4> jointMatrices(const Source& source, const Hierarchy& hierarchy, int node);

}  // namespace mirrorbox::gltf
