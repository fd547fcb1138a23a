#include "app/editor/navigation.h"
#include "app/editor/probe_edits.h"
#include "app/ui/panels.h"

namespace mirrorbox {
namespace {

/// Returns whether its fix was clicked.
bool faultRow(Editor& editor, const Fault& fault) {
    ImGui::Separator();
    const float width = ImGui::GetContentRegionAvail().x;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImFont* face = font(Font::small);
    std::string message = fault.message;
    message[0] = static_cast<char>(std::toupper(message[0]));
    message = wrapped(message, width, Font::small);
    const float height = face->CalcTextSizeA(face->FontSize, FLT_MAX, width, message.c_str()).y;
    bool fly = ImGui::InvisibleButton("message", {width, height});
    const ImU32 tint = ImGui::GetColorU32(ImGui::IsItemHovered() ? color::accent : color::text);
    ImGui::GetWindowDrawList()->AddText(face, face->FontSize, corner, tint, message.c_str(), nullptr, width);

    fly |= iconButton("fly", Icon::frame);
    tooltip("Fly to the spot.");
    if (fly) flyToFault(editor, fault);
    ImGui::SameLine(0, px(4));
    const bool fix = button(fitted(fault.fix, width - px(44)).c_str(), false, width - px(28));
    tooltip("Applies the fix, as one step that you can undo.", fault.fix);
    return fix;
}

}  // namespace

void drawProblems(Ui& ui, vec2 corner, float width, float maxHeight) {
    Editor& editor = ui.editor;
    const Analysis& analysis = editor.open->analysis;
    const std::vector<std::string>& warnings = editor.stage().warnings();
    const size_t count = analysis.faults().size() + warnings.size();
    const bool current = analysis.faultsCurrent();
    const Card card("problems", corner, {0, 0}, width, maxHeight);
    ImGui::BeginGroup();
    icon(count > 0 ? Icon::warning : Icon::check, !current ? color::dim : count > 0 ? color::warning : color::good);
    label(count == 0 && current ? "No problems" : "Problems", color::text, Font::strong);
    bool& folded = ui.state.problemsFolded;
    labelAtRight(!current ? "checking…" : count == 0 ? "" : folded ? fmt::format("Show {}", count) : "Hide");
    ImGui::EndGroup();
    tooltip(
        "Buried capture points, uncovered interiors, boxes that leak or fall short, probes that add nothing, and "
        "whatever could not be loaded.",
        "Problems");
    if (count > 0 && ImGui::IsItemClicked()) folded = !folded;
    if (folded) return;

    const Fault* fixed = nullptr;
    ImGui::BeginDisabled(!current);
    for (const Fault& fault : analysis.faults()) {
        ImGui::PushID(static_cast<int>(&fault - analysis.faults().data()));
        if (faultRow(editor, fault)) fixed = &fault;
        ImGui::PopID();
    }
    ImGui::EndDisabled();
    if (fixed != nullptr) editor.attempt([&] { fixFault(editor, *fixed); });

    const std::string folder = editor.stage().sceneFile().parent_path().string() + "/";
    for (const std::string& warning : warnings) {
        ImGui::Separator();
        paragraph(warning.starts_with(folder) ? warning.substr(folder.size()) : warning, color::dim, Font::small);
    }
}

}  // namespace mirrorbox
