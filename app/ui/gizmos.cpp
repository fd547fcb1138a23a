#include <algorithm>
#include <cmath>
#include <map>

#include "app/editor/probe_edits.h"
#include "app/ui/panels.h"
#include "engine/probes/view_colors.h"

namespace mirrorbox {
namespace {

/// Draws things of the world over the picture.
class Pen {
public:
    explicit Pen(Editor& editor)
        : list(*ImGui::GetBackgroundDrawList()), viewport_(editor.viewport), rays_(*editor.stage().rays()) {}

    /// With a dark edge, to show on any background.
    void stroke(const Segment& segment, ImU32 tint, float width) {
        list.AddLine(im(segment.from), im(segment.to), faded(color::shadow, static_cast<float>(tint >> 24) / 400),
                     px(width + 2));
        list.AddLine(im(segment.from), im(segment.to), tint, px(width));
    }

    void line(vec3 from, vec3 to, ImU32 tint, float width) {
        if (const auto segment = viewport_.project(from, to)) stroke(*segment, tint, width);
    }

    void dashed(vec3 from, vec3 to, ImU32 tint, float width) {
        const auto segment = viewport_.project(from, to);
        const float length = segment ? glm::distance(segment->from, segment->to) : 0;
        for (int dash = 0; px(11) * static_cast<float>(dash) < length; ++dash) {
            const float start = px(11) * static_cast<float>(dash);
            const auto at = [&](float distance) {
                return glm::mix(segment->from, segment->to, glm::min(distance / length, 1.0f));
            };
            stroke({at(start), at(start + px(6))}, tint, width);
        }
    }

    /// Faint where a surface hides it, which shows where a box goes through a wall.
    void edge(vec3 from, vec3 to, ImU32 tint, float width) {
        if (!viewport_.project(from, to)) return;
        constexpr int pieces = 40;
        const auto at = [&](float piece) { return glm::mix(from, to, piece / pieces); };
        float start = 0;
        bool hidden = hiddenFrom(viewport_, rays_, at(0.5f));
        for (int i = 1; i <= pieces; ++i) {
            const auto end = static_cast<float>(i);
            if (i < pieces && hiddenFrom(viewport_, rays_, at(end + 0.5f)) == hidden) continue;
            line(at(start), at(end), faded(tint, hidden ? 0.6f : 1), hidden ? 1.2f : width);
            start = end;
            hidden = !hidden;
        }
    }

    void outline(const Probe& box, ImU32 tint, float width) {
        for (const auto& ends : boxEdges(box)) line(ends[0], ends[1], tint, width);
    }

    void fill(const std::vector<vec3>& polygon, ImU32 tint) {
        for (const vec3 corner : viewport_.clip(polygon)) {
            if (const auto pixel = viewport_.project(corner)) list.PathLineTo(im(*pixel));
        }
        list.PathFillConvex(tint);
    }

    void dot(vec2 pixel, ImU32 tint, float radius) {
        list.AddCircleFilled(im(pixel), px(radius + 1.5f), color::shadow, 24);
        list.AddCircleFilled(im(pixel), px(radius), tint, 24);
    }

    void dot(vec3 point, ImU32 tint, float radius) {
        if (const auto pixel = viewport_.project(point)) dot(*pixel, tint, radius);
    }

    void arrowhead(vec2 tip, vec2 way, float size, ImU32 tint) {
        const vec2 base = tip - px(size) * way;
        const vec2 side = 0.55f * px(size) * vec2(-way.y, way.x);
        list.AddTriangleFilled(im(tip), im(base + side), im(base - side), tint);
    }

    /// `top` is the middle of its top edge.
    void tag(vec2 top, const std::string& text, ImU32 tint = color::text) {
        ImFont* face = font(Font::small);
        const vec2 size(textWidth(text, Font::small) + px(12), face->FontSize + px(5));
        const vec2 low = glm::round(top - vec2(size.x / 2, 0));
        list.AddRectFilled(im(low), im(low + size), faded(color::bar, 0.8f), px(5));
        list.AddText(face, face->FontSize, im(low + vec2(px(6), px(2))), tint, text.c_str());
    }

    ImDrawList& list;

private:
    const Viewport& viewport_;
    const Rays& rays_;
};

void drawWalls(Editor& editor, Pen& pen) {
    for (const auto& ends : editor.open->section.lines) {
        const auto segment = editor.viewport.project(ends[0], ends[1]);
        if (segment) pen.list.AddLine(im(segment->from), im(segment->to), color::bar, px(2.5f));
    }
}

/// Those that have no probe to show where they are.
void drawFaults(Editor& editor, Pen& pen) {
    for (const Fault& fault : editor.open->analysis.faults()) {
        const auto pixel = editor.viewport.project(fault.spot);
        if (fault.probe >= 0 || !pixel || hiddenFrom(editor.viewport, *editor.stage().rays(), fault.spot)) continue;
        pen.dot(*pixel, faded(color::bar, 0.8f), 11);
        drawIcon(pen.list, Icon::warning, *pixel - vec2(0, px(1)), px(14), color::warning);
    }
}

void drawBoxes(Ui& ui, Pen& pen) {
    Editor& editor = ui.editor;
    const std::vector<Probe>& probes = editor.stage().probes();
    const bool few = editor.history().selection().size() <= 8;
    for (int i = 0; i < std::ssize(probes); ++i) {
        const ImU32 tint = packed(probeColor(i));
        const bool selected = editor.history().selected(i);
        if (selected && few) {
            for (const auto& ends : boxEdges(probes[i])) pen.edge(ends[0], ends[1], tint, 2);
        } else if (selected || i == ui.pointer.hotProbe() || showsAllBoxes(editor)) {
            const bool bright = selected || i == ui.pointer.hotProbe();
            pen.outline(probes[i], faded(tint, bright ? 1 : 0.6f), bright ? 1.5f : 1);
        }
        const bool editingMargin = editor.settings.tool == Tool::margin;
        if (!selected || !few || (i != editor.history().active() && !editingMargin)) continue;
        for (const auto& ends : boxEdges(marginShell(probes[i]))) {
            pen.dashed(ends[0], ends[1], faded(tint, editingMargin ? 1 : 0.4f), editingMargin ? 1.5f : 1);
        }
    }
}

bool lit(Ui& ui, const Marker& marker) {
    return ui.editor.history().selected(marker.probe) || marker.probe == ui.pointer.hotProbe();
}

float ringRadius(const Marker& marker) {
    return marker.hidden ? px(9) : marker.radius + px(1);
}

/// A name is left out where it would cover another name or a marker.
void drawNames(Ui& ui, Pen& pen) {
    constexpr size_t most = 24;
    std::vector<Marker> markers = ui.pointer.markers();
    std::stable_partition(markers.begin(), markers.end(), [&](const Marker& marker) {
        return marker.probe == ui.pointer.hotProbe() || marker.probe == ui.editor.history().active();
    });
    std::vector<vec2> taken;
    for (const Marker& marker : markers) {
        if (taken.size() == most || (marker.hidden && !lit(ui, marker))) continue;
        const std::string name = fitted(displayName(ui.editor.stage().document(), marker.probe), px(140), Font::small);
        const vec2 middle = marker.pixel + vec2(0, ringRadius(marker) + px(15));
        const auto within = [&](vec2 point, float width) {
            return glm::all(glm::lessThan(glm::abs(point - middle), vec2(width, px(20))));
        };
        const float half = textWidth(name, Font::small) / 2 + px(12);
        if (std::ranges::any_of(taken, [&](vec2 other) { return within(other, half + px(30)); })) continue;
        if (!lit(ui, marker) && std::ranges::any_of(markers, [&](const Marker& other) {
                return !other.hidden && within(other.pixel, half);
            }))
            continue;
        taken.push_back(middle);
        pen.tag(middle - vec2(0, px(10)), name);
    }
}

void drawMarkers(Ui& ui, Pen& pen) {
    for (const Marker& marker : ui.pointer.markers()) {
        const ImU32 tint = packed(probeColor(marker.probe));
        if (marker.hidden && !lit(ui, marker)) {
            pen.dot(marker.pixel, faded(tint, 0.65f), 3);
            continue;
        }
        const float width = px(lit(ui, marker) ? 3 : 1.5f);
        pen.list.AddCircle(im(marker.pixel), ringRadius(marker), faded(color::shadow, 0.6f), 48, width + px(2));
        pen.list.AddCircle(im(marker.pixel), ringRadius(marker), tint, 48, width);
        if (marker.hidden || !ui.editor.settings.chromeBalls) pen.dot(marker.pixel, tint, 3);
    }
}

void drawFaceHandle(Pen& pen, const Handle& handle, ImU32 tint, bool hot) {
    const float radius = hot ? 8 : 6.5f;
    pen.dot(handle.pixel, color::white, radius + 1.5f);
    pen.list.AddCircleFilled(im(handle.pixel), px(radius), tint, 24);
    for (const float way : {-1.0f, 1.0f}) {
        pen.arrowhead(handle.pixel + way * px(radius + 11) * handle.pull, way * handle.pull, 6,
                      hot ? color::white : tint);
    }
}

void drawHandles(Ui& ui, Pen& pen) {
    using Kind = Handle::Kind;
    Editor& editor = ui.editor;
    const std::optional<Handle>& hotHandle = ui.pointer.hotHandle();
    if (hotHandle && hotHandle->kind == Kind::face) {
        const Probe& probe = editor.stage().probes()[editor.history().active()];
        const Probe box = editor.settings.tool == Tool::margin ? marginShell(probe) : probe;
        pen.fill(faceCorners(box, hotHandle->face), faded(color::axes[hotHandle->face.axis], 0.16f));
    }
    for (const Handle& handle : ui.pointer.handles()) {
        const bool hot = hotHandle && handle.sameAs(*hotHandle);
        if (ui.pointer.drag() && !hot) continue;
        const ImU32 axis = color::axes[handle.face.axis];
        const ImU32 tint = hot ? color::warning : axis;
        for (const Segment& segment : handle.outline) {
            if (handle.kind == Kind::arrow) pen.stroke(segment, tint, 2.5f);
            if (handle.kind != Kind::arrow) pen.list.AddLine(im(segment.from), im(segment.to), tint, px(2.5f));
        }
        if (handle.kind == Kind::face) drawFaceHandle(pen, handle, axis, hot);
        if (handle.kind == Kind::arrow) pen.arrowhead(handle.pixel + px(10) * handle.pull, handle.pull, 14, tint);
        if (handle.kind == Kind::center) pen.dot(handle.pixel, hot ? color::warning : color::white, 5.5f);
    }

    if (ui.pointer.drag() && !ui.pointer.drag()->readout().empty()) {
        pen.tag(vec(ImGui::GetMousePos()) - vec2(0, px(44)), ui.pointer.drag()->readout());
    }
}

void drawExcluded(Ui& ui, Pen& pen) {
    LevelStage& stage = ui.editor.stage();
    const Scene& scene = *stage.scene();
    const std::vector<bool> excluded = nodesUnder(scene, stage.document().exclude);
    const int hot = ui.pointer.hotInstance() < 0 ? -1 : scene.instances[ui.pointer.hotInstance()].node;
    std::map<int, Bounds> objects;
    for (const Instance& instance : scene.instances) {
        if (instance.node != hot && !(excluded[instance.node] && objects.size() < 200)) continue;
        objects[instance.node].add(
            scene.meshes[instance.mesh].bounds.transformed(stage.pose().worldFromMesh(instance)));
    }
    for (const auto& [node, bounds] : objects)
        pen.outline({.center = bounds.center(), .size = bounds.size()}, node == hot ? color::white : color::danger,
                    1.5f);
    if (hot < 0) return;
    pen.tag(vec(ImGui::GetMousePos()) + vec2(0, px(24)),
            fmt::format("{} \"{}\"", excluded[hot] ? "Include" : "Exclude", fitted(scene.nodes[hot].name, px(240))));
}

void drawInspection(Editor& editor, Pen& pen, const Inspection& seen) {
    const vec3 end = seen.trueHit.value_or(seen.point + 4 * editor.open->scale * seen.reflected);
    pen.line(seen.point, end, color::white, 1.5f);
    for (const Tap& tap : seen.taps) {
        const vec3 capture = editor.stage().probes()[tap.probe].capture;
        const float strength = 0.35f + 0.65f * tap.share;
        pen.dashed(end, tap.target, faded(color::white, 0.6f * strength), 1);
        pen.dashed(capture, tap.target, faded(color::warning, strength), 1.5f);
        pen.dot(tap.target, faded(color::warning, strength), 5.5f);
    }
    if (seen.trueHit) pen.dot(end, color::white, 3);
    pen.dot(seen.point, color::white, 5);
    pen.dot(seen.point, color::chosen, 2.5f);
}

}  // namespace

void drawGizmos(Ui& ui) {
    Editor& editor = ui.editor;
    Pen pen(editor);
    if (editor.rig.inPlan()) drawWalls(editor, pen);
    if (!editor.settings.gizmos) return;
    drawFaults(editor, pen);
    drawBoxes(ui, pen);
    if (editor.settings.tool == Tool::exclude) drawExcluded(ui, pen);
    if (editor.open->inspection) drawInspection(editor, pen, *editor.open->inspection);
    drawNames(ui, pen);
    drawMarkers(ui, pen);
    drawHandles(ui, pen);
}

}  // namespace mirrorbox
