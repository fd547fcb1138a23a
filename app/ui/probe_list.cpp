#include <algorithm>

#include "app/editor/navigation.h"
#include "app/editor/probe_edits.h"
#include "app/ui/panels.h"
#include "engine/probes/view_colors.h"

namespace mirrorbox {
namespace {

constexpr float rowHeight = 24;

void placeOptions(Editor& editor) {
    if (iconButton("options", Icon::options)) ImGui::OpenPopup("placing");
    tooltip("The budget for automatic placement, and whether it keeps your probes.", "Placement options");
    ImGui::SetNextWindowSize({px(250), 0});
    if (!ImGui::BeginPopup("placing")) return;
    PlaceOptions& options = editor.settings.place;
    label("Automatic placement", color::text, Font::strong);
    {
        const Field field(
            "Budget", "The most probes in the result. At 0, each room gets one, with a few more where they gain much.");
        ImGui::DragInt("##count", &options.count, 0.1f, 0, limits::probes, options.count == 0 ? "As needed" : "%d",
                       ImGuiSliderFlags_AlwaysClamp);
    }
    checkField("Keep mine", "Leave the probes that are there, and add to them.", options.keep);
    paragraph("It optimises for the shading chosen in the toolbar.", color::dim, Font::small);
    ImGui::EndPopup();
}

void choose(Editor& editor, int probe) {
    History& history = editor.history();
    if (ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl) return history.toggle(probe);
    history.select({probe});
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) frameSelection(editor);
}

void probeRow(Ui& ui, int index) {
    Editor& editor = ui.editor;
    const ProbeDocument& document = editor.stage().document();
    const vec2 low = vec(ImGui::GetCursorScreenPos());
    const vec2 size(ImGui::GetContentRegionAvail().x, px(rowHeight));
    ImGui::PushID(index);
    ImGui::InvisibleButton("row", im(size));
    ImGui::PopID();
    if (ImGui::IsItemClicked()) choose(editor, index);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool selected = editor.history().selected(index);
    if (selected || ImGui::IsItemHovered()) {
        const float strength = index == editor.history().active() ? 1.0f : 0.55f;
        list.AddRectFilled(im(low), im(low + size), selected ? faded(color::chosen, strength) : color::field, px(5));
    }
    const bool stale = index < std::ssize(ui.report.bake.stale) && ui.report.bake.stale[index];
    const ImVec2 dot = im(low + px(12));
    const ImU32 tint = packed(probeColor(index));
    stale && !document.probes[index].live ? list.AddCircle(dot, px(4.3f), tint, 20, px(1.5f))
                                          : list.AddCircleFilled(dot, px(5), tint, 20);

    std::string figure = document.probes[index].live ? "live" : "";
    std::string help = document.probes[index].note;
    const auto& measured = editor.open->analysis.measurement();
    if (measured && measured->probes.size() == document.probes.size()) {
        const ProbeError& own = measured->probes[index];
        figure += "  " + (own.share > 0 ? percent(own.error) : "–");
        help += fmt::format("{}It serves {} of the reflections, with an error of {}.", help.empty() ? "" : "\n",
                            percent(own.share), percent(own.error));
    }
    const std::string name = displayName(document, index);
    list.AddText(im(low + vec2(px(24), px(4))), color::text, fitted(name, size.x - px(34) - textWidth(figure)).c_str());
    list.AddText(im(low + vec2(size.x - px(6) - textWidth(figure), px(4))), selected ? color::text : color::dim,
                 figure.c_str());
    tooltip(stale ? help + " Its cube is being baked." : help, name);
}

void probeRows(Ui& ui, float maxHeight) {
    const int count = static_cast<int>(ui.editor.stage().document().probes.size());
    if (count == 0) return paragraph("No probes yet, so every surface reflects the sky. Point at a room and press N.");
    const float row = px(rowHeight);
    const float height = row * glm::min(static_cast<float>(count), glm::max(std::floor(maxHeight / row), 2.0f));
    ImGui::BeginChild("rows", {0, height});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), 0});

    const float activeTop = row * static_cast<float>(ui.editor.history().active());
    if (ui.state.selectionChanged && activeTop >= 0)
        ImGui::SetScrollY(glm::clamp(ImGui::GetScrollY(), activeTop + row - height, activeTop));
    ImGuiListClipper clipper;
    clipper.Begin(count, row);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) probeRow(ui, i);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

float drawProbeList(Ui& ui, float width, float maxHeight) {
    Editor& editor = ui.editor;
    const Card card("probes", ui.low, {0, 0}, width);
    label("Probes", color::text, Font::strong);
    ImGui::SameLine();
    label(std::to_string(editor.stage().document().probes.size()), color::dim);
    labelAtRight("error  ", color::dim);
    tooltip("Each probe's reflection error, over the surfaces that it serves.");
    probeRows(ui, maxHeight - px(76));
    actionButton(editor, "Probe/Add", "Add", false, px(64));
    ImGui::SameLine(0, px(4));
    actionButton(editor, "Probe/Place automatically", "Place for me", false, ImGui::GetContentRegionAvail().x - px(28));
    ImGui::SameLine(0, px(4));
    placeOptions(editor);
    return card.height() + px(panelGap);
}

}  // namespace

void drawProbeColumn(Ui& ui) {
    const float width = px(232);
    const float room = ui.high.y - ui.low.y - drawCubePanel(ui, width);
    const bool problems = !ui.editor.open->analysis.faults().empty() || !ui.editor.stage().warnings().empty();
    const float used = drawProbeList(ui, width, problems && !ui.state.problemsFolded ? 0.55f * room : room - px(48));
    drawProblems(ui, ui.low + vec2(0, used), width, glm::min(room - used, px(330)));
    ui.low.x += width + px(panelGap);
}

}  // namespace mirrorbox
