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
    if (chosen) return glm::mix(chosen->capture.y, boxBounds(*chosen).high.y, 0.3f);
    const Bounds& bounds = editor.stage().rays()->bounds();
    return eye.y > bounds.low.y && eye.y < bounds.high.y ? eye.y : glm::mix(bounds.low.y, bounds.high.y, 0.6f);
}

void showPlan(Editor& editor, const Bounds& area) {
    const Viewport& viewport = editor.viewport;
    const float clearWidth = viewport.size.x - 2 * glm::max(viewport.covered.x, viewport.covered.z);
    editor.rig.enterPlan(area, cutHeight(editor), glm::max(1.2f * clearWidth / viewport.size.y, 0.3f));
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
    if (editor.rig.inPlan()) return showPlan(editor, boxBounds(marginShell(probe)));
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
    if (editor.rig.inPlan()) return editor.rig.leavePlan();
    // A vast ground or backdrop would leave the rooms too small to see.
    const Bounds& scene = editor.stage().rays()->bounds();
    Bounds rooms;
    for (const Probe& probe : editor.stage().probes()) rooms.add(boxBounds(probe));
    const bool vast = !rooms.empty() && largest(scene.size()) > 5 * largest(rooms.size());
    showPlan(editor, vast ? rooms : scene);
}

}  // namespace mirrorbox
