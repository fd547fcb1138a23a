#include "app/editor/pointer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/editor/navigation.h"
#include "app/editor/probe_edits.h"

namespace mirrorbox {
namespace {

constexpr float clickSlop = 4;
constexpr float radiansPerPixel = 0.004f;

std::optional<Hit> surfaceAt(const Editor& editor, vec2 pixel) {
    return editor.stage().rays()->trace(editor.viewport.rayAt(pixel), infinity, drawnSurfaces);
}

/// The surface at `pixel` or, over the sky, a point as far away as the rest of the view.
vec3 pointAt(const Editor& editor, vec2 pixel) {
    if (const auto hit = surfaceAt(editor, pixel)) return hit->position;
    return editor.viewport.rayAt(pixel).at(typicalDistance(*editor.stage().rays(), editor.viewport.camera));
}

}  // namespace

bool showsAllBoxes(const Editor& editor) {
    return editor.settings.allBoxes || editor.rig.inPlan();
}

void Pointer::handle(Editor& editor, const PointerInput& input, float seconds) {
    editor.viewport.camera = editor.rig.camera();
    editor.pointer = input.overPicture ? std::optional(input.pixel) : std::nullopt;
    if (gesture_ != Gesture::none) {
        move(editor, input);
        if (!input.down.at(button_)) release(editor, input);
    } else if (input.overPicture) {
        for (int button = 0; button < 3 && gesture_ == Gesture::none; ++button) {
            if (input.down.at(button) && !last_.down.at(button)) press(editor, input, button);
        }
    }
    if (!drag_ && input.overPicture && input.wheel != 0) scroll(editor, input);
    fly(editor, input, seconds);
    last_ = input;
}

void Pointer::layOut(Editor& editor) {
    const Viewport& viewport = editor.viewport;
    editor.viewport.camera = editor.rig.camera();
    const std::vector<Probe>& probes = editor.stage().probes();
    const int active = editor.history().active();
    const bool shown = editor.settings.gizmos;
    handles_ =
        shown && active >= 0 ? layOutHandles(editor.settings.tool, probes[active], viewport) : std::vector<Handle>();
    markers_ = shown ? layOutMarkers(probes, viewport, *editor.stage().rays()) : std::vector<Marker>();

    hotHandle_ = drag_ ? std::optional(drag_->handle()) : std::nullopt;
    hotProbe_ = hotInstance_ = -1;
    if (!editor.pointer || (gesture_ != Gesture::none && gesture_ != Gesture::click)) return;
    const vec2 pixel = gesture_ == Gesture::click ? pressedAt_ : *editor.pointer;
    hotHandle_ = pickHandle(handles_, pixel, viewport);
    hotProbe_ = pickMarker(markers_, pixel, viewport, active);
    if (hotProbe_ < 0 && !hotHandle_ && shown && showsAllBoxes(editor)) hotProbe_ = pickEdge(probes, pixel, viewport);
    if (hotProbe_ >= 0 || editor.settings.tool != Tool::exclude) return;
    if (const auto hit = surfaceAt(editor, pixel)) hotInstance_ = hit->instance;
}

void Pointer::press(Editor& editor, const PointerInput& input, int button) {
    button_ = button;
    pressedAt_ = input.pixel;
    doubleClick_ = input.doubleClick;
    pivot_ = pointAt(editor, input.pixel);
    if (button == PointerInput::left) {
        gesture_ = Gesture::click;
    } else {
        gesture_ = button == PointerInput::right && !editor.rig.inPlan() ? Gesture::look : Gesture::pan;
    }
}

void Pointer::beginDrag(Editor& editor) {
    editor.history().commit();
    beforeDrag_ = editor.stage().document();
    dragged_ = selectedProbes(editor);
    if (hotHandle_) drag_.emplace(editor.settings.tool, *hotHandle_, dragged_, editor.viewport, pressedAt_);
    gesture_ = Gesture::drag;
}

void Pointer::move(Editor& editor, const PointerInput& input) {
    const Viewport& viewport = editor.viewport;
    vec2 step = input.pixel - last_.pixel;
    if (gesture_ == Gesture::click) {
        step = input.pixel - pressedAt_;
        if (glm::length(step) < clickSlop * viewport.uiScale) return;
        layOut(editor);
        gesture_ = input.shift || editor.rig.inPlan() ? Gesture::pan : Gesture::orbit;
        if (hotHandle_) beginDrag(editor);
    }
    if (drag_) {
        const Settings& settings = editor.settings;
        Snapping snapping;
        if (settings.snapToGrid && !input.control) snapping.gridStep = settings.gridStep;
        if (settings.snapToSurfaces && !input.control) snapping.surfaces = editor.stage().rays().get();
        const std::vector<Probe>& moved = drag_->moveTo(input.pixel, snapping);
        return editor.history().preview(drag_->label(), withSelectionMoved(editor, beforeDrag_, dragged_, moved));
    }
    if (step == vec2(0)) return;
    const vec2 angles = step * radiansPerPixel / viewport.uiScale;
    if (gesture_ == Gesture::look) editor.rig.look(angles);
    if (gesture_ == Gesture::orbit) editor.rig.orbit(pivot_, angles);
    if (gesture_ == Gesture::pan) editor.rig.pan(-step * viewport.pixelLength(pivot_));
}

void Pointer::release(Editor& editor, const PointerInput& input) {
    if (gesture_ == Gesture::click) {
        layOut(editor);
        click(editor, input);
    }
    if (drag_) editor.history().commit();
    drag_.reset();
    gesture_ = Gesture::none;
}

void Pointer::cancelDrag(Editor& editor) {
    if (!drag_) return;
    editor.history().cancel();
    drag_.reset();
    gesture_ = Gesture::cancelled;
}

void Pointer::click(Editor& editor, const PointerInput& input) const {
    History& history = editor.history();
    const Scene& scene = *editor.stage().scene();
    const auto choose = [&](int probe) { input.shift ? history.toggle(probe) : history.select({probe}); };
    if (hotProbe_ >= 0) return doubleClick_ && !input.shift ? frameSelection(editor) : choose(hotProbe_);
    if (hotHandle_) return;
    if (hotInstance_ >= 0) return toggleExcluded(editor, scene.instances[hotInstance_].node);

    std::optional<Inspection>& inspection = editor.open->inspection;
    inspection.reset();
    const auto hit = surfaceAt(editor, pressedAt_);
    if (!hit) return input.shift ? void() : history.select({});
    inspection.emplace(editor.viewport.rayAt(pressedAt_), *hit, scene);
    if (!doubleClick_) return;
    inspection->update(editor.stage(), editor.settings.shownLook().shading);
    const std::vector<ProbeShare>& shares = inspection->coverage.probes;
    if (!shares.empty()) choose(std::ranges::max(shares, {}, &ProbeShare::share).probe);
    inspection.reset();
}

void Pointer::scroll(Editor& editor, const PointerInput& input) const {
    if (gesture_ == Gesture::look) {
        float& speed = editor.settings.flySpeed;
        speed = glm::clamp(speed * std::pow(1.25f, input.wheel), 0.05f, 20.0f);
        return editor.notices.tell(fmt::format("Flying speed ×{:.2f}", speed));
    }
    // Close to a surface the steps stop shrinking, so that the wheel goes on through a wall.
    const Camera& camera = editor.viewport.camera;
    const Ray sight = editor.viewport.rayAt(input.pixel);
    const float distance = glm::max(glm::distance(pointAt(editor, input.pixel), sight.origin), editor.open->scale / 10);
    editor.rig.zoom(camera.orthographic() ? sight.origin : sight.at(distance), std::pow(0.85f, input.wheel));
}

void Pointer::fly(Editor& editor, const PointerInput& input, float seconds) {
    const bool wasFlying = std::exchange(flying_, input.flight != vec3(0) && !drag_);
    if (!flying_) return;
    const Camera& camera = editor.rig.camera();
    if (!wasFlying) {
        // The speed is set for the whole flight, so that it does not change with what passes by.
        const float ahead = typicalDistance(*editor.stage().rays(), camera);
        flightScale_ = camera.orthographic() ? 2 * camera.halfHeight : glm::max(ahead, editor.open->scale);
        seconds = 1 / 60.0f;
    }
    const float speed = 0.45f * flightScale_ * editor.settings.flySpeed * (input.shift ? 3.0f : 1.0f);
    editor.rig.fly(glm::normalize(input.flight) * speed * glm::min(seconds, 0.25f));
}

}  // namespace mirrorbox
