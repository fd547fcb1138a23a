// The toolbar, and the split line with its two settings.
#include "app/ui/panels.h"

namespace mirrorbox {
namespace {

std::string viewTitle(View view) {
    return std::string(action(viewActions()[static_cast<size_t>(view)]).label());
}

const char* shadingTitle(Shading shading) {
    return shading == Shading() ? "Default" : shading == classicShading ? "Classic" : "Custom";
}

template <typename Choice>
void choiceField(const char* name, const char* help, std::span<const char* const> names, Choice& choice) {
    const Field field(name, help);
    const int clicked = segments(names, static_cast<int>(choice));
    if (clicked >= 0) choice = static_cast<Choice>(clicked);
}

void shadingFields(Shading& shading) {
    {
        const Field field("Preset",
                          "Classic is what a box-projection engine shows. Default is the same without its faults.");
        const int clicked = segments(std::array{"Default", "Classic"}, shading == Shading()        ? 0
                                                                       : shading == classicShading ? 1
                                                                                                   : -1);
        if (clicked >= 0) shading = clicked == 0 ? Shading() : classicShading;
    }
    ImGui::Separator();
    choiceField("Tier",
                "Probes or sky. fade: blend to the sky across the margin. covers: switch at its edge. nearest: never "
                "use the sky, which is the pool-and-crate fault.",
                tierNames, shading.tier);
    choiceField("Parallax",
                "depth: follow the ray through the captured distances. box: end it on the box. none: treat the cube as "
                "infinitely far away.",
                parallaxNames, shading.parallax);
    choiceField(
        "Blend",
        "visible: prefer probes that see the point, then priority, then a nested box. equal: weigh by the boxes "
        "alone, which leaks through walls.",
        blendNames, shading.blend);
    choiceField("Mip",
                "explicit: roughness sets the least blur. bias: it adds to the footprint's, which sharpens rough "
                "surfaces up close.",
                lodNames, shading.lod);
}

void viewCombo(View& view) {
    if (!beginDropdown("##view", viewTitle(view))) return;
    for (size_t i = 0; i < viewActions().size(); ++i) {
        const auto each = static_cast<View>(i);
        if (ImGui::Selectable(viewTitle(each).c_str(), each == view)) view = each;
        tooltip(action(viewActions()[i]));
    }
    ImGui::EndCombo();
}

/// Opens under the last item.
bool beginPopover(const char* id, bool clicked, float width) {
    if (clicked) ImGui::OpenPopup(id);
    ImGui::SetNextWindowPos(
        {(ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x) / 2, ImGui::GetItemRectMax().y + px(10)},
        ImGuiCond_Always, {0.5f, 0});
    ImGui::SetNextWindowSize({width, 0});
    return ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove);
}

void pictureFields(Settings& settings) {
    numberField("Exposure", "Stops on top of the automatic exposure. It does not change the cubes.", settings.exposure,
                {-12, 12, 0.02f}, "%+.1f stops");
    const Field field("Edges", "Smooths the edges, and the outlines in reflections, at some cost in speed.");
    const int clicked = segments(std::array{"1 sample", "4 samples"}, settings.msaa == 1 ? 0 : 1);
    if (clicked >= 0) settings.msaa = clicked == 0 ? 1 : 4;
}

void divider() {
    ImGui::SameLine(0, px(6));
    const vec2 top = vec(ImGui::GetCursorScreenPos());
    ImGui::GetWindowDrawList()->AddLine(im(top + vec2(0, px(5))), im(top + vec2(0, px(23))), color::line);
    ImGui::SameLine(0, px(13));
}

/// A button that names one side of the split, and opens its settings.
void splitLabel(const char* id, Look& look, vec2 corner, float side) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(3), px(3)});
    const Card card(id, corner, {side, 0}, 0);
    ImGui::PopStyleVar();
    const bool clicked =
        button(fmt::format("{}  ·  {}###side", viewTitle(look.view), shadingTitle(look.shading)).c_str());
    tooltip("Choose what this side shows.");
    if (!beginPopover("side", clicked, px(310))) return;
    {
        const Field field("View", "What this side shows.");
        viewCombo(look.view);
    }
    shadingFields(look.shading);
    ImGui::EndPopup();
}

}  // namespace

void drawToolbar(Ui& ui) {
    Editor& editor = ui.editor;
    Settings& settings = editor.settings;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(5), px(5)});
    const Card card("toolbar", {ui.middle(), ui.low.y}, {0.5f, 0}, 0);
    ImGui::PopStyleVar();
    const auto tool = [&](const std::string& path, Icon picture) {
        actionIcon(editor, path, picture, px(28));
        ImGui::SameLine(0, px(2));
    };
    for (size_t i = 0; i < toolActions().size(); ++i) tool(toolActions()[i], static_cast<Icon>(i));
    divider();
    tool("Edit/Snap to surfaces", Icon::magnet);
    tool("Edit/Snap to grid", Icon::grid);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(10), px(6)});
    if (settings.snapToGrid) {
        ImGui::SetNextItemWidth(px(62));
        ImGui::DragFloat("##step", &settings.gridStep, settings.gridStep / 50, 1e-4f, 1e6f, "%.3g m",
                         ImGuiSliderFlags_AlwaysClamp);
        tooltip("The step of the grid.");
    }
    divider();
    ImGui::SetNextItemWidth(px(106));
    viewCombo(settings.look.view);
    tooltip("The finished picture, or a view that shows why a reflection is wrong.", "View", "V");
    ImGui::SameLine(0, px(4));
    const Shading shading = settings.shownLook().shading;
    const bool clicked =
        button(fmt::format("{} shading###shading", shadingTitle(shading)).c_str(), shading != Shading(), px(122));
    ImGui::PopStyleVar();
    tooltip("The switches that choose how probes shade. Hold the key for a look at Classic.", "Shading",
            std::string(classicKey));
    if (beginPopover("switches", clicked, px(310))) {
        shadingFields(settings.look.shading);
        ImGui::Separator();
        pictureFields(settings);
        ImGui::EndPopup();
    }
    divider();
    tool("View/Split compare", Icon::split);
    actionIcon(editor, "View/Floor plan", Icon::plan, px(28));
    ui.low.y += card.height() + px(panelGap);
}

void drawSplit(Ui& ui) {
    Settings& settings = ui.editor.settings;
    const vec2 size = ui.editor.viewport.size;
    const float before = std::round(settings.split.position * size.x);
    ImGui::SetNextWindowPos({before - px(7), 0});
    ImGui::SetNextWindowSize({px(14), size.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("split", nullptr,
                 fixedWindow | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    ImGui::InvisibleButton("line", {px(14), size.y});
    const bool hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (hot) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive()) settings.split.position = glm::clamp(ImGui::GetMousePos().x / size.x, 0.02f, 0.98f);
    ImGui::End();

    const vec2 grip(std::round(settings.split.position * size.x), size.y / 2);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({grip.x - px(1), 0}, {grip.x + px(1), size.y}, hot ? color::accent : color::white);
    list.AddRectFilled(im(grip - vec2(px(5), px(20))), im(grip + vec2(px(5), px(20))),
                       hot ? color::accent : color::white, px(5));
    splitLabel("left side", settings.split.left, {grip.x - px(10), ui.low.y}, 1);
    splitLabel("right side", settings.look, {grip.x + px(10), ui.low.y}, 0);
    ui.low.y += px(30 + panelGap);
}

}  // namespace mirrorbox
