#include "app/editor/navigation.h"

#include "engine/probes/turned_box.h"

namespace mirrorbox {
namespace {

Bounds boxBounds(const Probe& probe) {
    return TurnedBox::of(probe).bounds();
}

/// The height of the capture point that matters most, which is in the open and below the ceiling.
float cutHeight(Editor& editor) {
    const std::vector<Probe>& probes = editor.stage().probes();
    const vec3 eye = editor.rig.walkingCamera().position;
    const Probe* chosen = nullptr;
    for (const Probe& probe : probes) {
        if (!chosen || glm::distance(probe.capture, eye) < glm::distance(chosen->capture, eye)) chosen = &probe;
    }
    if (editor.history().active() >= 0) chosen = &probes[editor.history().active()];
    if (chosen) {
        const Bounds box = boxBounds(*chosen);
        return chosen->capture.y + 0.3f * glm::min(box.high.y - chosen->capture.y, 2 * (chosen->capture.y - box.low.y));
    }
    const Bounds& bounds = editor.stage().rays()->bounds();
    return eye.y > bounds.low.y && eye.y < bounds.high.y ? eye.y : glm::mix(bounds.low.y, bounds.high.y, 0.6f);
}

/// Without a `focus`, it shows all the walls.
void showPlan(Editor& editor, const Probe* focus) {
    LevelStage& stage = editor.stage();
    const float height = cutHeight(editor);
    editor.open->section = sectionAt(*stage.scene(), stage.pose(), height);
    Bounds area = editor.open->section.bounds.empty() ? stage.rays()->bounds() : editor.open->section.bounds;
    Bounds rooms;
    for (const Probe& probe : stage.probes()) rooms.add(boxBounds(probe));
    area.add(rooms);
    // A vast backdrop would leave the rooms too small to see.
    if (!rooms.empty() && largest(area.size()) > 12 * largest(rooms.size())) area = rooms;
    if (focus != nullptr) area = boxBounds(marginShell(*focus));
    area.low.y = stage.rays()->bounds().low.y;

    const Viewport& viewport = editor.viewport;
    const float clearWidth = viewport.size.x - 2 * glm::max(viewport.covered.x, viewport.covered.z);
    editor.rig.enterPlan(area, height, glm::max(1.2f * clearWidth / viewport.size.y, 0.3f));
}

}  // namespace

Camera chooseCamera(Level& level, const std::string& name, std::optional<vec3> from, std::optional<vec3> to) {
    const Scene& scene = *level.scene;
    const Pose pose = restPose(scene);
    if (name.empty() && from && to) return lookAt(*from, *to, glm::distance(*from, *to) / 200);
    if (name.empty()) return firstView(level);
    std::string names;
    for (const SceneCamera& camera : scene.cameras) {
        if (camera.name == name || scene.nodes[camera.node].name == name) return worldCamera(camera, pose);
        names += (names.empty() ? "" : ", ") + scene.nodes[camera.node].name;
    }
    fail("{}: no camera is named \"{}\"; it has {}", level.sceneFile.string(), name, names.empty() ? "none" : names);
}

void frameSelection(Editor& editor) {
    const int active = editor.history().active();
    if (active < 0) return goHome(editor);
    const Probe& probe = editor.stage().probes()[active];
    if (editor.rig.inPlan()) return showPlan(editor, &probe);
    editor.rig.glideTo(viewOfProbe(*editor.stage().rays(), probe, editor.rig.camera()));
}

void goHome(Editor& editor) {
    editor.rig.glideTo(editor.open->home);
}

void flyToFault(Editor& editor, const Fault& fault) {
    editor.history().select({fault.probe});
    editor.rig.glideTo(aimed(editor.rig.walkingCamera(), fault.viewpoint, fault.spot));
}

void togglePlan(Editor& editor) {
    editor.rig.inPlan() ? editor.rig.leavePlan() : showPlan(editor, nullptr);
}

}  // namespace mirrorbox
