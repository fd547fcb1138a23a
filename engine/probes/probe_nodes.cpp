#include "engine/probes/probe_nodes.h"

#include "engine/core/json.h"
#include "engine/probes/probe_file.h"
#include "engine/probes/turned_box.h"
#include "engine/scene/transform.h"

namespace mirrorbox {
namespace {

using nlohmann::json;

/// The member of a node's extras, or null.
json extrasMember(const Node& node, const char* key) {
    if (node.extras.find(key) == std::string::npos) return nullptr;
    const json extras = parseJson(node.extras);
    return extras.is_object() ? extras.value(key, json()) : json();
}

/// A probe-file entry for the unit box, so that the probe file's own reader checks it.
json unitProbe(json probe, const Node& node) {
    if (!probe.is_object()) return probe;
    for (const char* key : {"parallax", "live"}) {
        // Blender before 3.5 stores true and false as 1 and 0.
        if (probe.contains(key) && probe[key].is_number_integer()) probe[key] = probe[key] != 0;
    }
    if (!probe.contains("name")) probe["name"] = node.name;
    probe["center"] = {0, 0, 0};
    probe["size"] = {2, 2, 2};
    return probe;
}

}  // namespace

std::string probeExtras(const Probe& probe) {
    Probe local = probe;
    local.capture = TurnedBox::of(probe).toLocal(probe.capture) / (probe.size / 2.0f);
    json extras = json::parse(probeText(local));
    for (const char* key : {"center", "size", "rotation"}) extras.erase(key);
    extras["name"] = probe.name;
    return extras.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string settingsExtras(ProbeDocument document, const Path& sceneFile) {
    document.probes.clear();
    return probeFileText(document, sceneFile);
}

std::optional<ProbeDocument> readProbeNodes(const Scene& scene, const Path& sceneFile,
                                            std::vector<std::string>& warnings) {
    std::optional<ProbeDocument> document;
    json probes = json::array();
    std::vector<size_t> nodes;
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        const json settings = extrasMember(scene.nodes[i], settingsExtrasKey);
        if (settings.is_string() && !document)
            document = parseProbeFile(settings.get<std::string>(), sceneFile, &warnings);
        const json probe = extrasMember(scene.nodes[i], probeExtrasKey);
        if (probe.is_null()) continue;
        probes.push_back(unitProbe(probe, scene.nodes[i]));
        nodes.push_back(i);
    }
    if (nodes.empty()) return document;
    if (!document) document.emplace();

    document->probes = parseProbeFile(json{{"probes", probes}}.dump(), sceneFile, &warnings).probes;
    const Pose pose = restPose(scene);
    for (size_t i = 0; i < nodes.size(); ++i) {
        Probe& probe = document->probes[i];
        const mat4& worldFromBox = pose.worldFromNode[nodes[i]];
        if (glm::determinant(glm::dmat3(mat3(worldFromBox))) == 0) {
            fail("{}: {}: its node is scaled to nothing", sceneFile.string(), probeLabel(probe.name, i));
        }
        const Transform transform = decompose(worldFromBox);
        probe.center = transform.translation;
        probe.size = 2.0f * glm::abs(transform.scale);
        probe.rotation = transform.rotation;
        probe.capture = transformPoint(worldFromBox, probe.capture);
        probe = inNodeSpace(probe, scene, pose);
    }
    return document;
}

}  // namespace mirrorbox
