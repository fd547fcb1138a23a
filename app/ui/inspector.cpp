// The inspector's frame, its report on a surface, and what its tabs share.
#include <imgui.h>
#include <imgui_stdlib.h>

#include <cstring>
#include <set>

#include "app/editor/probe_edits.h"
#include "app/ui/panels.h"
#include "engine/probes/inspect.h"
#include "engine/probes/view_colors.h"

namespace mirrorbox {
namespace {

/// Turns to the tab of whatever the user has just picked.
void followPicks(Ui& ui) {
    PanelState& state = ui.state;
    const std::optional<Inspection>& inspection = ui.editor.open->inspection;
    const std::optional<vec3> point = inspection ? std::optional(inspection->point) : std::nullopt;
    if (point != state.inspected) state.tab = point ? PanelState::surfaceTab : PanelState::probeTab;
    state.inspected = point;
    if ((state.selectionChanged && !state.selection.empty()) || ui.editor.renaming) state.tab = PanelState::probeTab;
}

bool shareRow(const std::string& name, ImU32 tint, float share, const std::string& reason) {
    ImGui::Separator();
    ImGui::BeginGroup();
    swatch(tint);
    label(fitted(name, px(120)));
    alignRight(px(128));
    meter(share, px(70), tint);
    labelAtRight(percent(share), color::text);
    paragraph(reason, color::dim, Font::small);
    ImGui::EndGroup();
    return ImGui::IsItemClicked();
}

void key(ImU32 tint, const char* text) {
    swatch(tint);
    paragraph(text, color::dim, Font::small);
}

}  // namespace

void drawInspector(Ui& ui) {
    followPicks(ui);
    const float width = px(292);
    const Card card("inspector", {ui.high.x, ui.low.y}, {1, 0}, width, ui.high.y - ui.low.y);
    const int clicked = segments(std::array{"Probe", "Scene", "Surface"}, ui.state.tab);
    if (clicked >= 0) ui.state.tab = clicked;
    ImGui::Dummy({0, 0});
    if (ui.state.tab == PanelState::probeTab) drawProbeFields(ui);
    if (ui.state.tab == PanelState::sceneTab) drawSceneFields(ui);
    if (ui.state.tab == PanelState::surfaceTab) drawSurfaceReport(ui);
    ui.high.x -= width + px(panelGap);
}

void drawSurfaceReport(Ui& ui) {
    Editor& editor = ui.editor;
    if (!editor.open->inspection) return paragraph("Click a surface to see which probes serve it, and why.");
    const Inspection& seen = *editor.open->inspection;
    const Coverage& coverage = seen.coverage;
    const std::vector<Probe>& probes = editor.stage().probes();
    label(fitted(seen.object, px(170), Font::strong), color::text, Font::strong);
    labelAtRight(fmt::format("Tier: {}", servingTier(coverage)), coverage.nearestFallback ? color::danger : color::dim);
    const vec3 at = glm::round(seen.point * 1000.0f) / 1000.0f + 0.0f;  // Adding 0 turns -0 into 0.
    label(fmt::format("at {:.3f}, {:.3f}, {:.3f}", at.x, at.y, at.z), color::dim, Font::small);
    for (const ProbeShare& share : coverage.probes) {
        if (shareRow(displayName(editor.stage().document(), share.probe), packed(probeColor(share.probe)), share.share,
                     reasonFor(share, coverage, probes, editor.settings.shownLook().shading))) {
            editor.history().select({share.probe});
        }
        tooltip("Click to select this probe.");
    }
    if (coverage.sky > 0) shareRow("Sky", packed(tierSkyColor), coverage.sky, skyReason(coverage, !probes.empty()));
    ImGui::Separator();
    key(color::white, "The reflected ray, and what it really hits");
    key(color::warning,
        "The point on the box or on the captured surface that is shown instead, with the line from the capture point");
}

Range coordinateRange(const Editor& editor) {
    return {-1e9f, 1e9f, editor.open->scale / 600};
}

const char* lengthFormat(const Editor& editor) {
    const float scale = editor.open->scale;
    return scale > 500 ? "%.0f" : scale > 50 ? "%.1f" : scale > 1 ? "%.2f" : scale > 0.1f ? "%.3f" : "%.4f";
}

std::optional<std::string> pickNode(Ui& ui) {
    std::string& filter = ui.state.nodeFilter;
    if (ImGui::IsWindowAppearing()) {
        filter.clear();
        focusNextField();
    }
    ImGui::SetNextItemWidth(px(250));
    ImGui::InputTextWithHint("##filter", "Search the nodes", &filter);
    constexpr size_t most = 200;
    std::set<std::string> names;
    for (const Node& node : ui.editor.stage().scene()->nodes) {
        if (names.size() < most && strcasestr(node.name.c_str(), filter.c_str()) != nullptr) names.insert(node.name);
    }
    std::optional<std::string> picked;
    ImGui::BeginChild("nodes", {px(250), px(220)});
    for (const std::string& name : names) {
        if (listRow(name, Icon::logo, color::dim)) picked = name;
    }
    if (names.size() == most) label("Type to find the others.", color::dim);
    ImGui::EndChild();
    if (picked) ImGui::CloseCurrentPopup();
    return picked;
}

}  // namespace mirrorbox
