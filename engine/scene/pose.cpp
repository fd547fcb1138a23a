#include "engine/scene/pose.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "engine/scene/transform.h"

namespace mirrorbox {
namespace {

/// glTF 2.0, appendix C.
vec4 sample(const Track& track, float seconds) {
    const bool cubic = track.interpolation == Track::Interpolation::cubic;
    const auto value = [&](size_t key) { return track.values[cubic ? 3 * key + 1 : key]; };
    const size_t next = std::upper_bound(track.times.begin(), track.times.end(), seconds) - track.times.begin();
    if (next == 0) return value(0);
    const size_t key = next - 1;
    if (next == track.times.size() || track.interpolation == Track::Interpolation::step) return value(key);

    const float span = track.times[next] - track.times[key];
    const float t = (seconds - track.times[key]) / span;
    if (cubic) {
        const vec4 out = track.values[3 * key + 2];
        const vec4 in = track.values[3 * next];
        return glm::mix(value(key), value(next), t * t * (3 - 2 * t)) + span * t * (1 - t) * ((1 - t) * out - t * in);
    }
    if (track.property != Track::Property::rotation) return glm::mix(value(key), value(next), t);
    const quat turn = glm::slerp(rotationOf(value(key)), rotationOf(value(next)), t);
    return {turn.x, turn.y, turn.z, turn.w};
}

Pose poseWith(const Scene& scene, const std::unordered_map<int, Transform>& animated) {
    Pose pose;
    pose.worldFromNode.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        const auto found = animated.find(static_cast<int>(pose.worldFromNode.size()));
        const mat4 local = found == animated.end() ? node.parentFromNode : found->second.matrix();
        pose.worldFromNode.push_back(node.parent < 0 ? local : pose.worldFromNode[node.parent] * local);
    }
    return pose;
}

}  // namespace

Pose restPose(const Scene& scene) {
    return poseWith(scene, {});
}

Pose poseAt(const Scene& scene, float seconds) {
    std::unordered_map<int, Transform> animated;
    for (const Track& track : scene.tracks) {
        Transform& parts =
            animated.try_emplace(track.node, decompose(scene.nodes[track.node].parentFromNode)).first->second;
        const vec4 value = sample(track, seconds);
        if (track.property == Track::Property::translation) parts.translation = vec3(value);
        if (track.property == Track::Property::rotation) parts.rotation = rotationOf(value);
        if (track.property == Track::Property::scale) parts.scale = vec3(value);
    }
    return poseWith(scene, animated);
}

float animationLength(const Scene& scene) {
    float length = 0;
    for (const Track& track : scene.tracks) length = std::max(length, track.times.back());
    return length;
}

Bounds worldBounds(const Scene& scene, const Pose& pose) {
    Bounds bounds;
    for (const Instance& instance : scene.instances) {
        bounds.add(scene.meshes[instance.mesh].bounds.transformed(pose.worldFromMesh(instance)));
    }
    return bounds.empty() ? Bounds{vec3(-0.5f), vec3(0.5f)} : bounds;
}

Camera worldCamera(const SceneCamera& camera, const Pose& pose) {
    const mat4& worldFromNode = pose.worldFromNode[camera.node];
    Camera world = camera.lens;
    world.position = transformPoint(worldFromNode, camera.lens.position);
    world.rotation = decompose(worldFromNode).rotation * camera.lens.rotation;  // glTF ignores a camera's scale.
    return world;
}

int findNode(const Scene& scene, std::string_view name) {
    const auto found =
        std::find_if(scene.nodes.begin(), scene.nodes.end(), [&](const Node& node) { return node.name == name; });
    return found == scene.nodes.end() ? -1 : static_cast<int>(found - scene.nodes.begin());
}

std::vector<bool> nodesUnder(const Scene& scene, std::span<const std::string> names) {
    const std::unordered_set<std::string_view> wanted(names.begin(), names.end());
    std::vector<bool> under;
    under.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        under.push_back((node.parent >= 0 && under[node.parent]) || wanted.contains(node.name));
    }
    return under;
}

}  // namespace mirrorbox
