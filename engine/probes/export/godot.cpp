// A Godot 4 text scene of ReflectionProbe nodes. Godot's axes are glTF's, and it reads JSON's string escapes.
#include <algorithm>
#include <set>

#include "engine/probes/export/targets.h"
#include "engine/probes/json_text.h"
#include "engine/probes/turned_box.h"

namespace mirrorbox {
namespace {

/// Godot fades a probe inward from its faces, so a floor on a face would get no weight. The box grows by this part of
/// its smallest side, and the fade takes place in what was added.
constexpr float rim = 0.002f;

std::string numbers(vec3 v) {
    return fmt::format("{}, {}, {}", jsonNumber(v.x), jsonNumber(v.y), jsonNumber(v.z));
}

/// Without the characters that Godot reserves for paths, and unlike those `taken`.
std::string nodeName(std::string name, std::set<std::string>& taken) {
    const auto reserved = [](unsigned char c) {
        return c < ' ' || std::string_view(".:@/\"%\\").find(c) != std::string::npos;
    };
    std::replace_if(name.begin(), name.end(), reserved, '_');
    if (name.empty()) name = "Probe";
    std::string unique = name;
    for (int number = 2; !taken.insert(unique).second; ++number) unique = fmt::format("{} {}", name, number);
    return unique;
}

std::string nodeText(const Probe& probe, const std::string& name) {
    const mat3 rows = glm::transpose(glm::mat3_cast(probe.rotation));
    const float blend = rim * smallest(probe.size);
    std::string text = fmt::format("\n[node name={} type=\"ReflectionProbe\" parent=\".\"]\n", jsonString(name));
    text += fmt::format("transform = Transform3D({}, {}, {}, {})\n", numbers(rows[0]), numbers(rows[1]),
                        numbers(rows[2]), numbers(probe.center));
    text += fmt::format("size = Vector3({})\n", numbers(probe.size + 2 * blend));
    text += fmt::format("origin_offset = Vector3({})\n", numbers(TurnedBox::of(probe).toLocal(probe.capture)));
    text += fmt::format("blend_distance = {}\nintensity = {}\n", jsonNumber(blend), jsonNumber(probe.intensity));
    text += fmt::format("box_projection = {}\nenable_shadows = true\n", probe.parallax);
    if (probe.live) text += "update_mode = 1\n";
    if (!probe.note.empty()) text += fmt::format("editor_description = {}\n", jsonString(probe.note));
    if (!probe.name.empty() && name != probe.name) {
        text += fmt::format("metadata/mirrorbox_name = {}\n", jsonString(probe.name));
    }
    return text;
}

}  // namespace

Exported godotScene(const Level& level, const std::vector<Probe>& probes) {
    Exported exported{"[gd_scene format=3]\n\n[node name=\"Probes\" type=\"Node3D\"]\n"};
    std::set<std::string> taken;
    for (const Probe& probe : probes) exported.bytes += nodeText(probe, nodeName(probe.name, taken));

    exported.notes = {"Godot projects onto boxes and has no depth parallax; preview that with --classic.",
                      "Godot fades inward from a box's faces, so margins are left out, and each face is moved out by "
                      "0.2% of the box's smallest side to keep floors and walls covered."};
    exported.noteFor(
        probes, [](auto& probe) { return !TurnedBox::of(probe).contains(probe.capture); },
        "Godot moves a capture point that is outside its box onto the box");
    noteLostSettings(level.document, exported);
    return exported;
}

}  // namespace mirrorbox
