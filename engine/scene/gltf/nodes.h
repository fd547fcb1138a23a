// The node tree and what hangs on it, apart from meshes. Each function throws Error.
#pragma once

#include "engine/scene/gltf/source.h"

namespace mirrorbox::gltf {

/// All of a file's nodes, by the file's indices.
struct Hierarchy {
    std::vector<int> shown;         ///< Those of the scene to show, in the order of Scene::nodes.
    std::vector<int> placeInScene;  ///< -1 for the others.
    std::vector<mat4> worldFromNode;
};

/// Fills `scene.nodes`, `scene.cameras` and `scene.lights` from the default scene, or else the first.
Hierarchy loadNodes(const Source& source, Scene& scene);

/// Fills `scene.tracks`. All animations play together; where two move the same thing, the first does.
void loadTracks(const Source& source, const Hierarchy& hierarchy, Scene& scene);

}  // namespace mirrorbox::gltf
