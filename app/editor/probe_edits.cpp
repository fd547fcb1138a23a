#include "app/editor/probe_edits.h"

#include <algorithm>

#include "engine/probes/fit.h"

namespace mirrorbox {
namespace {

int append(ProbeDocument& document, Probe probe, const std::string& name) {
    if (document.probes.size() >= limits::probes) fail("A scene can have at most {} probes", limits::probes);
    probe.name = unusedProbeName(document, name);
    document.probes.push_back(std::move(probe));
    return static_cast<int>(document.probes.size()) - 1;
}

/// "hall" for "hall 2".
std::string withoutNumber(const std::string& name) {
    const size_t last = name.find_last_not_of("0123456789");
    return last != std::string::npos && last + 1 < name.size() && name[last] == ' ' ? name.substr(0, last) : name;
}

/// A second probe in a room adds nothing from the same spot, so it captures from nearer to where the user points.
void stepAside(Probe& probe, const Rays& rays, const Ray& sight) {
    const auto hit = rays.trace(sight, infinity, drawnSurfaces);
    vec3 way = hit ? hit->position - probe.capture : vec3(0);
    way.y = 0;
    if (glm::length(way) == 0) return;
    const Ray path{probe.capture, glm::normalize(way)};
    const float toFace = reachAlong(probe, path.direction);
    probe.capture = path.at(0.7f * std::min({glm::length(way), rays.distance(path), toFace}));
}

}  // namespace

void addProbe(Editor& editor) {
    LevelStage& stage = editor.stage();
    const Ray sight = editor.viewport.rayAt(editor.pointer.value_or(editor.viewport.size / 2.0f));
    std::optional<Probe> probe = fitRoomUnder(*stage.rays(), sight);
    const bool inWall = probe && glm::min(probe->size.x, probe->size.z) <
                                     0.24f * glm::min(probe->size.y, glm::max(probe->size.x, probe->size.z));
    if (!probe || inWall) return editor.notices.tell("There is no room there. Point at a room's floor, then press N.");
    const vec3 capture = probe->capture;
    const float near = 0.1f * smallest(probe->size);
    if (std::ranges::any_of(stage.probes(),
                            [&](const Probe& old) { return glm::distance(old.capture, capture) < near; })) {
        stepAside(*probe, *stage.rays(), sight);
        editor.notices.tell("This room had a probe already, so the new one captures from nearer to the pointer.");
    }
    ProbeDocument document = stage.document();
    const int added = append(document, *probe, "room");
    editor.history().apply("Add probe", std::move(document));
    editor.history().select({added});
}

void refitSelection(Editor& editor) {
    const std::vector<Probe> before = selectedProbes(editor);
    std::vector<Probe> after = before;
    for (Probe& probe : after) probe = refit(*editor.stage().rays(), probe);
    editor.history().apply("Refit", withSelectionMoved(editor, editor.stage().document(), before, after));
}

void duplicateSelection(Editor& editor) {
    ProbeDocument document = editor.stage().document();
    Selection copies;
    for (const int index : editor.history().selection()) {
        const Probe probe = document.probes[index];
        copies.push_back(append(document, probe, probe.name.empty() ? "probe" : withoutNumber(probe.name)));
    }
    editor.history().apply("Duplicate", std::move(document));
    editor.history().select(copies);
    editor.settings.tool = Tool::move;
}

void deleteSelection(Editor& editor) {
    ProbeDocument document = editor.stage().document();
    Selection doomed = editor.history().selection();
    std::sort(doomed.rbegin(), doomed.rend());
    for (const int index : doomed) document.probes.erase(document.probes.begin() + index);
    editor.history().apply("Delete", std::move(document));
    editor.history().select({});
}

void rideOn(Editor& editor, const std::string& node) {
    const std::vector<Probe> before = selectedProbes(editor);
    std::vector<Probe> after = before;
    for (Probe& probe : after) probe.node = node;
    editor.history().apply("Change node", withSelectionMoved(editor, editor.stage().document(), before, after));
}

void toggleExcluded(Editor& editor, int node) {
    const std::vector<Node>& nodes = editor.stage().scene()->nodes;
    ProbeDocument document = editor.stage().document();
    for (int holder = node; holder >= 0; holder = nodes[holder].parent) {
        if (std::erase(document.exclude, nodes[holder].name) == 0) continue;
        editor.notices.tell(fmt::format("\"{}\" is back in the captures.", nodes[holder].name));
        return editor.history().apply("Include object", std::move(document));
    }
    document.exclude.push_back(nodes[node].name);
    const std::vector<bool> excluded = nodesUnder(*editor.stage().scene(), document.exclude);
    if (std::ranges::all_of(editor.stage().scene()->instances,
                            [&](const Instance& each) { return excluded[each.node]; })) {
        return editor.notices.tell(
            fmt::format("Without \"{}\" the captures would be empty. To leave out a part of it, export that part as an "
                        "object of its own.",
                        nodes[node].name));
    }
    editor.notices.tell(fmt::format("\"{}\" is left out of the captures.", nodes[node].name));
    editor.history().apply("Exclude object", std::move(document));
}

void placeAutomatically(Editor& editor) {
    PlaceOptions options = editor.settings.place;
    options.shading = editor.settings.look.shading;
    const auto job = [&editor, options, level = editor.stage().level(),
                      survey = editor.open->analysis.survey()](Progress& progress) mutable {
        if (!survey) survey = level.survey(&progress);
        return Worker::Finish([&editor, placed = placeProbes(*survey, level.document, options, &progress)] {
            editor.history().apply("Place probes", placed);
            editor.history().select({});
            const size_t count = placed.probes.size();
            editor.notices.tell(fmt::format("The scene now has {} probe{}. Ctrl+Z takes the placement back.", count,
                                            count == 1 ? "" : "s"));
        });
    };
    editor.startTask("Placing probes", job);
}

void fixFault(Editor& editor, const Fault& fault) {
    ProbeDocument document = editor.stage().document();
    applyFix(fault, document);
    const int changed = fault.probe < 0 ? static_cast<int>(document.probes.size()) - 1 : fault.probe;
    editor.history().apply(fault.fix, std::move(document));
    editor.history().select(fault.replacement ? Selection{changed} : Selection{});
}

std::vector<Probe> selectedProbes(const Editor& editor) {
    std::vector<Probe> probes;
    for (const int index : editor.history().selection()) probes.push_back(editor.stage().probes()[index]);
    return probes;
}

ProbeDocument withSelectionMoved(const Editor& editor, ProbeDocument document, std::span<const Probe> before,
                                 std::span<const Probe> after) {
    const Selection& selection = editor.history().selection();
    for (size_t i = 0; i < selection.size(); ++i) {
        if (after[i] == before[i]) continue;
        Probe& probe = document.probes[selection[i]];
        // In world space every probe has a margin; one that follows the document's must go on doing so.
        const std::optional<float> margin = after[i].margin == before[i].margin ? probe.margin : after[i].margin;
        probe = inNodeSpace(after[i], *editor.stage().scene(), editor.stage().pose());
        probe.margin = margin;
    }
    return document;
}

std::string displayName(const ProbeDocument& document, int probe) {
    const std::string& name = document.probes[probe].name;
    return name.empty() ? fmt::format("Probe {}", probe + 1) : name;
}

}  // namespace mirrorbox
