#include "engine/probes/document.h"

#include <set>

#include "engine/core/error.h"
#include "engine/probes/json_text.h"

namespace mirrorbox {
namespace {

/// A node's transform as a probe follows it. Shear is dropped, and a mirror image is the same box.
struct Carrier {
    mat4 worldFromNode{1};
    quat rotation = noRotation;
};

std::optional<Carrier> carrierOf(const Probe& probe, const Scene& scene, const Pose& pose) {
    const int node = probe.node.empty() ? -1 : findNode(scene, probe.node);
    if (node < 0) return std::nullopt;
    const mat4& matrix = pose.worldFromNode[node];
    // A node scaled to nothing, as animations do to hide things, has no axes to follow.
    if (glm::determinant(mat3(matrix)) == 0) return std::nullopt;
    const vec3 x = glm::normalize(vec3(matrix[0]));
    const vec3 z = glm::normalize(glm::cross(x, vec3(matrix[1])));
    return Carrier{matrix, glm::quat_cast(mat3(x, glm::cross(z, x), z))};
}

/// How much the carrier lengthens each axis of a box with this rotation in its space.
vec3 stretch(const Carrier& carrier, quat rotation) {
    const mat3 axes = mat3(carrier.worldFromNode) * glm::mat3_cast(rotation);
    return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
}

/// A rotation as seen in the mirror, if the carrier has one: its Z then points against that of `carrier.rotation`.
quat mirrored(const Carrier& carrier, quat rotation) {
    if (glm::determinant(mat3(carrier.worldFromNode)) > 0) return rotation;
    return {rotation.w, -rotation.x, -rotation.y, rotation.z};
}

}  // namespace

std::vector<Probe> worldProbes(const ProbeDocument& document, const Scene& scene, const Pose& pose) {
    std::vector<Probe> probes = document.probes;
    for (Probe& probe : probes) {
        probe.margin = probe.margin.value_or(document.margin);
        const std::optional<Carrier> carrier = carrierOf(probe, scene, pose);
        if (!carrier) continue;
        probe.center = transformPoint(carrier->worldFromNode, probe.center);
        probe.capture = transformPoint(carrier->worldFromNode, probe.capture);
        probe.size *= stretch(*carrier, probe.rotation);
        probe.rotation = carrier->rotation * mirrored(*carrier, probe.rotation);
    }
    return probes;
}

Probe inNodeSpace(Probe probe, const Scene& scene, const Pose& pose) {
    const std::optional<Carrier> carrier = carrierOf(probe, scene, pose);
    if (!carrier) return probe;
    const mat4 nodeFromWorld = glm::inverse(carrier->worldFromNode);
    probe.center = transformPoint(nodeFromWorld, probe.center);
    probe.capture = transformPoint(nodeFromWorld, probe.capture);
    probe.rotation = mirrored(*carrier, glm::conjugate(carrier->rotation) * probe.rotation);
    probe.size /= stretch(*carrier, probe.rotation);
    return probe;
}

std::string unusedProbeName(const ProbeDocument& document, const std::string& wanted) {
    std::set<std::string_view> taken;
    for (const Probe& probe : document.probes) taken.insert(probe.name);
    std::string name = wanted;
    for (int number = 2; taken.contains(name); ++number) name = fmt::format("{} {}", wanted, number);
    return name;
}

std::string probeLabel(std::string_view name, size_t index) {
    return name.empty() ? fmt::format("probe {}", index + 1) : "probe " + jsonString(name);
}

}  // namespace mirrorbox
