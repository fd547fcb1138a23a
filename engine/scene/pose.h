// Where a scene's nodes are at one moment.
#pragma once

#include <span>
#include <string_view>

#include "engine/scene/scene.h"

namespace mirrorbox {

struct Pose {
    std::vector<mat4> worldFromNode;

    mat4 worldFromMesh(const Instance& instance) const { return worldFromNode[instance.node] * instance.nodeFromMesh; }
    bool operator==(const Pose&) const = default;
};

/// The nodes as the file gives them, with no animation applied.
Pose restPose(const Scene& scene);

/// The pose `seconds` into the animation, held at its ends.
Pose poseAt(const Scene& scene, float seconds);

/// The time of the last key; 0 if nothing is animated.
float animationLength(const Scene& scene);

/// Never empty: a scene with no triangles gets a unit box.
Bounds worldBounds(const Scene& scene, const Pose& pose);

Camera worldCamera(const SceneCamera& camera, const Pose& pose);

/// The first node of that name, or -1.
int findNode(const Scene& scene, std::string_view name);

/// For each node, whether it or one of its ancestors has one of these names.
std::vector<bool> nodesUnder(const Scene& scene, std::span<const std::string> names);

}  // namespace mirrorbox
