// A Python script that makes Blender's light probes. A JSON string is also a Python string, so names stay text.
#include <algorithm>

#include "engine/probes/export/targets.h"
#include "engine/probes/json_text.h"
#include "engine/probes/probe_nodes.h"

namespace mirrorbox {
namespace {

constexpr const char* script =
    R"(# Reflection probes from Mirrorbox. Import the scene, then run this in Blender's text editor.
import json

import bpy

# Name, location, rotation (w, x, y, z), half-extents, reach, parallax, and the rest for a trip back through glTF.
PROBES = [
{rows}]

collection = bpy.data.collections.new("Mirrorbox probes")
bpy.context.scene.collection.children.link(collection)
for name, location, rotation, half_extents, reach, parallax, extras in PROBES:
    probe = bpy.data.lightprobes.new(name, "SPHERE" if bpy.app.version >= (4, 1, 0) else "CUBE")
    probe.influence_type = "BOX"
    probe.influence_distance = reach
    probe.falloff = 1 - 1 / reach
    probe.use_custom_parallax = True
    probe.parallax_type = "BOX"
    probe.parallax_distance = 1 if parallax else 10000
    probe.clip_start = min(half_extents) / 100
    probe.clip_end = max({far}, 4 * max(half_extents))

    holder = bpy.data.objects.new(name, probe)
    holder.location = location
    holder.rotation_mode = "QUATERNION"
    holder.rotation_quaternion = rotation
    holder.scale = half_extents
    holder["{key}"] = json.loads(extras)
    collection.objects.link(holder)
)";

/// Blender's axes are glTF's x, -z and y.
vec3 inBlender(vec3 v) {
    return {v.x, -v.z, v.y};
}

/// `given` is the probe as the document has it, and `probe` the same in world space.
std::string row(const Probe& probe, const Probe& given) {
    std::string name = probe.name.empty() ? "Probe" : probe.name;
    std::replace(name.begin(), name.end(), '\0', ' ');
    const vec3 axis = inBlender({probe.rotation.x, probe.rotation.y, probe.rotation.z});
    // Blender's influence is a multiple of the box, so it gets the margin along the longest side and less elsewhere.
    const float reach = 1 + std::max(2 * marginLength(probe) / largest(probe.size), 0.002f);
    Probe kept = probe;
    kept.margin = given.margin;
    return fmt::format(
        "    ({}, {}, {}, {}, {}, {}, {}),\n", jsonString(name), jsonVector(inBlender(probe.center)),
        jsonArray({jsonNumber(probe.rotation.w), jsonNumber(axis.x), jsonNumber(axis.y), jsonNumber(axis.z)}),
        jsonVector(glm::abs(inBlender(probe.size / 2.0f))), jsonNumber(reach), probe.parallax ? "True" : "False",
        jsonString(probeExtras(kept)));
}

}  // namespace

Exported blenderScript(const Level& level, const std::vector<Probe>& probes) {
    std::string rows;
    for (size_t i = 0; i < probes.size(); ++i) rows += row(probes[i], level.document.probes[i]);
    const float far = 2 * glm::length(worldBounds(*level.scene, restPose(*level.scene)).size());
    Exported exported{
        fmt::format(script, fmt::arg("rows", rows), fmt::arg("far", jsonNumber(far)), fmt::arg("key", probeExtrasKey))};

    exported.notes = {"Blender projects onto boxes and has no depth parallax; preview that with --classic.",
                      "Blender's fade is in proportion to the box, so a margin is kept only along the longest side."};
    exported.noteFor(
        probes, [](auto& probe) { return glm::distance(probe.capture, probe.center) > 0.01f * smallest(probe.size); },
        "Blender captures from the centre of a box, so other capture points have no effect there");
    exported.noteFor(
        probes, [](auto& probe) { return probe.intensity != 1 || probe.live; },
        "Blender's reflection probes have no intensity and are never live");
    noteLostSettings(level.document, exported);
    return exported;
}

}  // namespace mirrorbox
