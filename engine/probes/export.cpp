#include "engine/probes/export.h"

#include <fmt/ranges.h>

#include "engine/probes/export/targets.h"

namespace mirrorbox {

void Exported::noteFor(const std::vector<Probe>& probes, const std::function<bool(const Probe&)>& concerns,
                       std::string_view note) {
    constexpr size_t mostNamed = 3;
    std::vector<std::string> labels;
    for (size_t i = 0; i < probes.size(); ++i) {
        if (concerns(probes[i])) labels.push_back(probeLabel(probes[i].name, i));
    }
    if (labels.empty()) return;
    const std::string more = labels.size() > mostNamed ? fmt::format(" and {} more", labels.size() - mostNamed) : "";
    labels.resize(std::min(labels.size(), mostNamed));
    notes.push_back(fmt::format("{} ({}{}).", note, fmt::join(labels, ", "), more));
}

void noteLostSettings(const ProbeDocument& document, Exported& exported) {
    exported.noteFor(
        document.probes, [](auto& probe) { return probe.priority != 0; }, "Priorities are left out");
    exported.noteFor(
        document.probes, [](auto& probe) { return !probe.node.empty(); },
        "A probe that rides on a node is left where the node rests; parent it by hand");
    if (!document.exclude.empty())
        exported.notes.emplace_back("The nodes in \"exclude\" will be seen by the captures.");
    exported.notes.emplace_back("The sky, lamps, ambient light, resolution and bounces are not exported.");
}

std::vector<std::string> exportProbes(const Level& level, ExportTarget target, const Path& output) {
    for (const Path& input : {level.sceneFile, level.probeFile}) {
        std::error_code absent;
        if (std::filesystem::equivalent(input, output, absent)) {
            fail("{}: the export would replace its own input; choose another name", output.string());
        }
    }
    const std::vector<Probe> probes = worldProbes(level.document, *level.scene, restPose(*level.scene));
    Exported exported = target == ExportTarget::godot     ? godotScene(level, probes)
                        : target == ExportTarget::blender ? blenderScript(level, probes)
                                                          : gltfWithProbes(level, output);
    writeFile(output, exported.bytes);
    return std::move(exported.notes);
}

}  // namespace mirrorbox
