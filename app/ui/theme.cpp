#include "app/ui/theme.h"

#include <cmath>
#include <initializer_list>

// Inter, by Rasmus Andersson, under the SIL Open Font License 1.1.
asm(".pushsection .rodata\n"
    "interRegular: .incbin \"" MIRRORBOX_FONT_DIR
    "/Inter-Regular.otf\"\n"
    "interSemiBold: .incbin \"" MIRRORBOX_FONT_DIR
    "/Inter-SemiBold.otf\"\n"
    "interEnd:\n"
    ".popsection");
extern "C" const char interRegular[], interSemiBold[], interEnd[];

namespace mirrorbox {
namespace {

constexpr float bodySize = 16;

void addFont(const char* begin, const char* end, float size) {
    // Latin, Greek and Cyrillic, then punctuation and arrows.
    static constexpr ImWchar ranges[] = {0x20, 0x17f, 0x386, 0x3ce, 0x400, 0x45f, 0x2013, 0x2026, 0x2190, 0x2193, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(begin), static_cast<int>(end - begin),
                                               std::round(size), &config, ranges);
}

void setColors(ImGuiStyle& style) {
    const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(value);
    };
    set(color::text, {ImGuiCol_Text});
    set(color::dim, {ImGuiCol_TextDisabled});
    set(color::panel, {ImGuiCol_WindowBg});
    set(IM_COL32(28, 30, 38, 255), {ImGuiCol_PopupBg});
    set(color::bar, {ImGuiCol_MenuBarBg});
    set(color::line, {ImGuiCol_Border, ImGuiCol_Separator});
    set(color::field, {ImGuiCol_FrameBg, ImGuiCol_Button});
    set(color::hover, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                       ImGuiCol_ScrollbarGrab});
    set(color::chosen, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    set(faded(color::chosen, 0.6f), {ImGuiCol_Header});
    set(faded(color::accent, 0.55f), {ImGuiCol_SliderGrab});
    set(color::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram, ImGuiCol_PlotLines});
    set(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg, ImGuiCol_NavHighlight});
    set(IM_COL32(6, 7, 10, 140), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

ImU32 faded(ImU32 color, float factor) {
    const auto alpha = static_cast<ImU32>(static_cast<float>(color >> IM_COL32_A_SHIFT) * factor);
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

ImU32 packed(vec3 displayColor) {
    return ImGui::ColorConvertFloat4ToU32({displayColor.r, displayColor.g, displayColor.b, 1});
}

ImFont* font(Font which) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

void applyTheme(float scale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    addFont(interRegular, interSemiBold, bodySize * scale);
    addFont(interSemiBold, interEnd, bodySize * scale);
    addFont(interRegular, interSemiBold, 14.5f * scale);
    addFont(interSemiBold, interEnd, 20 * scale);
    atlas.Build();

    ImGuiStyle& style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {4, 4};
    style.WindowMinSize = {4, 4};
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = style.ChildRounding = 5;
    style.GrabRounding = 3;
    style.GrabMinSize = 8;
    style.ScrollbarSize = 10;
    style.DisabledAlpha = 0.4f;
    style.ScaleAllSizes(scale);
    setColors(style);
}

float px(float unscaled) {
    const float length = unscaled * font(Font::body)->FontSize / bodySize;
    return unscaled > 3 ? std::round(length) : length;
}

}  // namespace mirrorbox
