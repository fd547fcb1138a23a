// The menu bar and the status bar.
#include <algorithm>

#include "app/editor/opening.h"
#include "app/ui/panels.h"

namespace mirrorbox {
namespace {

void menuItem(Editor& editor, const Action& item) {
    std::string text(item.label());
    if (editor.open && text == "Undo") text += " " + editor.history().undoLabel();
    if (editor.open && text == "Redo") text += " " + editor.history().redoLabel();
    const bool clicked = ImGui::MenuItem(text.c_str(), item.keys.empty() ? nullptr : item.keys.front().c_str(),
                                         item.checked && item.checked(editor), item.available(editor));
    tooltip(item.help);
    if (clicked) item.perform(editor);
}

void recentMenu(Editor& editor) {
    if (!ImGui::BeginMenu("Open recent", !editor.recent.empty())) return;
    for (const Path& scene : editor.recent) {
        ImGui::PushID(scene.c_str());
        const std::string folder = fitted(scene.parent_path().filename().string(), px(200));
        if (ImGui::MenuItem(scene.filename().c_str(), folder.c_str())) openScene(editor, {.scene = scene});
        tooltip(scene.string());
        ImGui::PopID();
    }
    ImGui::EndMenu();
}

void menuContents(Editor& editor, std::string_view menu) {
    std::string_view submenu;
    for (const Action& item : actions()) {
        if (item.menu() != menu || (!submenu.empty() && item.submenu() == submenu)) continue;
        if (item.startsGroup) ImGui::Separator();
        submenu = item.submenu();
        if (submenu.empty()) {
            menuItem(editor, item);
            if (item.path == "File/Open scene…") recentMenu(editor);
        } else if (ImGui::BeginMenu(std::string(submenu).c_str(), item.available(editor))) {
            for (const Action& inner : actions()) {
                if (inner.submenu() == submenu) menuItem(editor, inner);
            }
            ImGui::EndMenu();
        }
    }
}

void fileState(Editor& editor) {
    const StoredProbes& store = editor.open->store;
    const std::string name = fitted(editor.stage().sceneFile().filename().string(), px(400));
    const char* state = editor.unsaved() ? "Unsaved edits" : store.stored() ? "Saved" : "No probe file yet";
    ImGui::SetCursorPosX(ImGui::GetWindowWidth() - textWidth(name) - textWidth(state) - px(28));
    label(name);
    tooltip(editor.stage().sceneFile().string());
    label(state, editor.unsaved() ? color::warning : color::dim);
    tooltip("The probe file is " + store.file().string());
}

std::string advice(Ui& ui) {
    Editor& editor = ui.editor;
    if (!editor.open) return "Drop a .glb or .gltf file on the window, or press Ctrl+O.";
    if (ui.pointer.drag()) return "Hold Ctrl to drag without snapping. Esc cancels.";
    if (editor.settings.classicHeld) return "Classic shading: what a box-projection engine shows.";
    const Action& tool = action(toolActions()[static_cast<size_t>(editor.settings.tool)]);
    if (editor.settings.tool == Tool::exclude) return tool.help;
    if (editor.history().active() < 0)
        return "Click a probe to select it, or a surface to explain its reflection. N adds a probe. F1 lists the keys.";
    if (!editor.settings.gizmos) return "The gizmos are hidden. H shows them.";
    const auto inView = [&](const Handle& handle) {
        return handle.pixel == glm::clamp(handle.pixel, vec2(0), editor.viewport.size);
    };
    if (std::ranges::none_of(ui.pointer.handles(), inView))
        return "The selected probe's handles are out of view. F flies to it.";
    return fmt::format("{}: {}", tool.label(), tool.help);
}

void errorFigure(Editor& editor) {
    const Analysis& analysis = editor.open->analysis;
    ImGui::BeginGroup();
    label("Reflection error", color::dim);
    ImGui::SameLine();
    const std::optional<Measurement>& measured = analysis.measurement();
    const auto serves = [](const ProbeError& part) { return part.share > 0; };
    if (measured && !serves(measured->sky) && std::ranges::none_of(measured->probes, serves)) {
        label("nothing reflects", color::dim);
    } else if (measured) {
        label(percent(measured->error), color::text, Font::strong);
        const float change = measured->error - analysis.previousError().value_or(measured->error);
        if (std::abs(change) >= 0.0005f) {
            ImGui::SameLine();
            label((change < 0 ? "↓ " : "↑ ") + percent(std::abs(change)), change < 0 ? color::good : color::danger);
        }
    } else {
        label("measuring…", color::dim);
    }
    ImGui::EndGroup();
    tooltip(
        "How far the probes' reflections are from traced ones, over the surfaces that a viewer could see, under the "
        "current shading. The arrow is the effect of your last change. Click to paint it on the scene.",
        "Reflection error");
    View& view = editor.settings.look.view;
    if (ImGui::IsItemClicked()) view = view == View::error ? View::shaded : View::error;
}

void activity(Ui& ui) {
    const RenderReport& report = ui.report;
    if (report.baking) {
        const auto left = std::ranges::count(report.bake.stale, true);
        label(fmt::format("Baking {} probe{}", left, left == 1 ? "" : "s"), color::dim);
        ImGui::SameLine(px(128) + ImGui::GetItemRectMin().x);
        meter(report.bake.fraction, px(80));
    } else if (ui.editor.stage().reloading() || ui.editor.stage().loadingSky()) {
        label(ui.editor.stage().reloading() ? "Reloading the scene…" : "Making the sky…", color::dim);
    } else if (report.size.y > 0 && report.size != ivec2(ui.editor.viewport.size)) {
        label(fmt::format("Preview at {} × {}", report.size.x, report.size.y), color::dim);
        tooltip("The resolution drops while things move, to keep up, and comes back when they stop.");
    }
}

}  // namespace

void drawMenuBar(Ui& ui) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(8)});
    ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar(2);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(12), px(8)});
    drawIcon(*ImGui::GetWindowDrawList(), Icon::logo, {px(20), px(16)}, px(17), color::accent);
    ImGui::SetCursorPosX(px(35));
    label("Mirrorbox", color::text, Font::strong);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(8));
    std::string_view menu;
    for (const Action& item : actions()) {
        if (item.menu() == menu) continue;
        menu = item.menu();
        if (!ImGui::BeginMenu(std::string(menu).c_str())) continue;
        menuContents(ui.editor, menu);
        ImGui::EndMenu();
    }
    if (ui.editor.open) fileState(ui.editor);
    ui.low.y = ImGui::GetWindowHeight();
    ImGui::PopStyleVar();
    ImGui::EndMainMenuBar();
}

void drawStatusBar(Ui& ui) {
    const float width = ui.high.x;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(12), px(6)});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color::bar);
    const Card bar("status", {0, ui.high.y}, {0, 1}, width);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);
    label(fitted(advice(ui), width - px(460)), color::dim);
    if (ui.editor.open) {
        ImGui::SameLine(width - px(214));
        errorFigure(ui.editor);
        ImGui::SameLine(width - px(440));
        activity(ui);
    }
    ui.high.y -= bar.height();
}

}  // namespace mirrorbox
