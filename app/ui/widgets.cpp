#include "app/ui/widgets.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace mirrorbox {
namespace {

vec2 itemCenter() {
    return (vec(ImGui::GetItemRectMin()) + vec(ImGui::GetItemRectMax())) / 2.0f;
}

/// Reserves a space on a line of text, and returns its middle.
vec2 reserve(float width) {
    label("");
    ImGui::SameLine(0, 0);
    const float middle = itemCenter().y;
    ImGui::Dummy({width, 1});
    return {itemCenter().x, middle};
}

void chevron(ImDrawList& list, vec2 middle, bool down, ImU32 tint) {
    const vec2 tip = down ? vec2(0, px(2.5f)) : vec2(px(2.5f), 0);
    const vec2 wing = 1.6f * vec2(tip.y, tip.x);
    for (const vec2 point : {middle - tip - wing, middle + tip * 0.6f, middle - tip + wing}) list.PathLineTo(im(point));
    list.PathStroke(tint, 0, px(1.5f));
}

bool dragNumber(const char* id, float& value, Range range, const char* format) {
    // A number that would be shown as -0.00 is shown as 0.00.
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), format, value);
    float shown = text[0] == '-' && std::strtof(text.data(), nullptr) == 0 && !ImGui::IsAnyItemActive() ? 0 : value;
    if (!ImGui::DragFloat(id, &shown, range.speed, range.low, range.high, format, ImGuiSliderFlags_AlwaysClamp))
        return false;
    value = shown;
    return true;
}

}  // namespace

Card::Card(const char* id, vec2 position, vec2 pivot, float width, float maxHeight, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(im(glm::round(position)), ImGuiCond_Always, im(pivot));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width > 0 ? width : FLT_MAX, glm::max(maxHeight, px(40))});
    if (maxHeight == FLT_MAX) flags |= ImGuiWindowFlags_NoScrollbar;
    ImGui::Begin(id, nullptr, fixedWindow | ImGuiWindowFlags_AlwaysAutoResize | flags);
}

void label(const std::string& text, ImU32 tint, Font face) {
    ImGui::PushFont(font(face));
    ImGui::PushStyleColor(ImGuiCol_Text, tint);
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void paragraph(const std::string& text, ImU32 tint, Font face) {
    ImGui::PushTextWrapPos(0);
    label(wrapped(text, ImGui::GetContentRegionAvail().x, face), tint, face);
    ImGui::PopTextWrapPos();
}

void alignRight(float width) {
    ImGui::SameLine(0, 0);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + glm::max(ImGui::GetContentRegionAvail().x - width, 0.0f));
}

void labelAtRight(const std::string& text, ImU32 tint, Font face) {
    alignRight(textWidth(text, face));
    label(text, tint, face);
}

float textWidth(const std::string& text, Font face) {
    return std::ceil(font(face)->CalcTextSizeA(font(face)->FontSize, FLT_MAX, 0, text.c_str()).x);
}

std::string fitted(std::string text, float width, Font face) {
    if (text.find('\n') == std::string::npos && textWidth(text, face) <= width) return text;
    text = text.substr(0, text.find('\n'));
    const char* end = nullptr;
    font(face)->CalcTextSizeA(font(face)->FontSize, width - textWidth("…", face), 0, text.c_str(), nullptr, &end);
    return text.substr(0, end - text.c_str()) + "…";
}

std::string wrapped(std::string text, float width, Font face) {
    size_t line = 0;
    size_t space = 0;
    for (size_t i = 0; i <= text.size(); ++i) {
        if (i < text.size() && text[i] != ' ' && text[i] != '\n') continue;
        if (space > line && textWidth(text.substr(line, i - line), face) > width) {
            text[space] = '\n';
            line = space + 1;
        }
        space = i;
        if (text[i] == '\n') line = i + 1;
    }
    return text;
}

std::string percent(float fraction) {
    return fmt::format("{:.1f}%", 100 * fraction);
}

void tooltip(const std::string& text, const std::string& title, const std::string& keys) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
    static vec2 restingOn(0);
    static double since = 0;
    static int lastFrame = 0;
    if (restingOn != itemCenter() || lastFrame + 1 < ImGui::GetFrameCount()) since = ImGui::GetTime();
    restingOn = itemCenter();
    lastFrame = ImGui::GetFrameCount();
    // Once the item is in use, its tooltip would only be in the way.
    if (ImGui::IsAnyItemActive()) since = DBL_MAX;
    if (ImGui::GetTime() - since < 0.4) return;

    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
    ImGui::BeginTooltip();
    if (!title.empty()) label(title, color::text, Font::strong);
    if (!keys.empty()) {
        ImGui::SameLine(0, px(10));
        keycap(keys);
    }
    ImGui::PushTextWrapPos(px(310));
    label(wrapped(text, px(298)), title.empty() ? color::text : color::dim);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

void tooltip(const Action& action) {
    tooltip(action.help, std::string(action.label()), action.keys.empty() ? "" : action.keys.front());
}

bool button(const char* text, bool chosen, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, chosen ? color::chosen : color::field);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, chosen ? IM_COL32(60, 114, 204, 255) : color::hover);
    const bool clicked = ImGui::Button(text, {width, 0});
    ImGui::PopStyleColor(2);
    return clicked;
}

bool iconButton(const char* id, Icon icon, bool chosen, float size) {
    if (size == 0) size = ImGui::GetFrameHeight();
    const bool clicked = ImGui::InvisibleButton(id, {size, size});
    const bool hovered = ImGui::IsItemHovered();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (chosen || hovered) {
        list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), chosen ? color::chosen : color::hover,
                           px(5));
    }
    drawIcon(list, icon, itemCenter(), px(16),
             ImGui::GetColorU32(chosen || hovered ? color::white : IM_COL32(190, 196, 208, 255)));
    return clicked;
}

void actionButton(Editor& editor, const char* path, const char* text, bool chosen, float width) {
    const Action& found = action(path);
    ImGui::BeginDisabled(!found.available(editor));
    const bool clicked = button(text, chosen, width);
    ImGui::EndDisabled();
    tooltip(found);
    if (clicked) found.perform(editor);
}

void actionIcon(Editor& editor, const std::string& path, Icon icon, float size) {
    const Action& found = action(path);
    ImGui::BeginDisabled(!found.available(editor));
    const bool clicked = iconButton(path.c_str(), icon, found.checked && found.checked(editor), size);
    ImGui::EndDisabled();
    tooltip(found);
    if (clicked) found.perform(editor);
}

int segments(std::span<const char* const> names, int chosen) {
    const auto count = static_cast<float>(names.size());
    const float width = std::floor((ImGui::GetContentRegionAvail().x - (count - 1) * px(3)) / count);
    int clicked = -1;
    for (int i = 0; i < std::ssize(names); ++i) {
        if (i > 0) ImGui::SameLine(0, px(3));
        if (button(names[i], i == chosen, width)) clicked = i;
    }
    return clicked;
}

bool beginDropdown(const char* id, const std::string& shown) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const vec2 mark =
        vec(ImGui::GetCursorScreenPos()) + vec2(ImGui::CalcItemWidth() - px(13), ImGui::GetFrameHeight() / 2);
    const bool open =
        ImGui::BeginCombo(id, shown.c_str(), ImGuiComboFlags_HeightLargest | ImGuiComboFlags_NoArrowButton);
    chevron(list, mark, true, color::dim);
    return open;
}

bool listRow(const std::string& text, Icon icon, ImU32 tint, bool chosen) {
    const float width = ImGui::GetContentRegionAvail().x;
    const vec2 start = vec(ImGui::GetCursorScreenPos());
    ImGui::PushID(text.c_str());
    const bool clicked = ImGui::Selectable(
        "##row", chosen, ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups, {0, px(20)});
    ImGui::PopID();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    drawIcon(list, icon, start + px(10), px(14), tint);
    list.AddText(im(start + vec2(px(26), px(2))), color::text, fitted(text, width - px(28)).c_str());
    return clicked;
}

bool section(const char* title, bool openAtFirst, const std::string& summary) {
    ImGui::Separator();
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID(title);
    if (ImGui::InvisibleButton(title, {ImGui::GetContentRegionAvail().x, px(20)}))
        storage.SetBool(id, !storage.GetBool(id, openAtFirst));
    const bool open = storage.GetBool(id, openAtFirst);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const vec2 left(ImGui::GetItemRectMin().x, itemCenter().y);
    chevron(list, left + vec2(px(5), 0), open, ImGui::IsItemHovered() ? color::white : color::dim);
    list.AddText(font(Font::strong), px(16), im(left + vec2(px(16), -px(8))), color::text, title);
    list.AddText({ImGui::GetItemRectMax().x - textWidth(summary), left.y - px(8)}, color::dim, summary.c_str());
    return open;
}

void icon(Icon which, ImU32 tint) {
    drawIcon(*ImGui::GetWindowDrawList(), which, reserve(px(16)), px(15), tint);
    ImGui::SameLine();
}

void swatch(ImU32 tint) {
    ImGui::GetWindowDrawList()->AddCircleFilled(im(reserve(px(12))), px(5), tint, 20);
    ImGui::SameLine();
}

void keycap(const std::string& keys) {
    const vec2 half(textWidth(keys, Font::small) / 2 + px(6), px(9));
    const vec2 middle = reserve(2 * half.x);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(middle - half), im(middle + half), color::hover, px(4));
    ImFont* face = font(Font::small);
    list.AddText(face, face->FontSize, im(middle - vec2(half.x - px(6), face->FontSize / 2)), color::text,
                 keys.c_str());
}

void meter(float fraction, float width, ImU32 tint) {
    const vec2 half(width / 2, px(2.5f));
    const vec2 low = reserve(width) - half;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(low), im(low + 2.0f * half), color::hover, half.y);
    if (fraction > 0)
        list.AddRectFilled(im(low), im(low + 2.0f * half * vec2(glm::min(fraction, 1.0f), 1)), tint, half.y);
}

void focusNextField() {
    ImGui::SetWindowFocus();
    ImGui::SetKeyboardFocusHere();
}

Field::Field(const char* name, const char* help) : name_(name), help_(help) {
    ImGui::PushID(name);
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    label(name, color::dim);
    ImGui::SameLine(px(76));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

Field::~Field() {
    ImGui::EndGroup();
    tooltip(help_, name_);
    ImGui::PopID();
}

bool numberField(const char* name, const char* help, float& value, Range range, const char* format) {
    const Field field(name, help);
    return dragNumber("##value", value, range, format);
}

bool vectorField(const char* name, const char* help, vec3& value, Range range, const char* format) {
    const Field field(name, help);
    const float width = std::floor((ImGui::GetContentRegionAvail().x - 2 * px(3)) / 3);
    bool changed = false;
    for (int axis = 0; axis < 3; ++axis) {
        if (axis > 0) ImGui::SameLine(0, px(3));
        ImGui::SetNextItemWidth(width);
        changed |= dragNumber(std::array{"##x", "##y", "##z"}[axis], value[axis], range, format);
        const vec2 corner = vec(ImGui::GetItemRectMin());
        ImGui::GetWindowDrawList()->AddRectFilled(im(corner + vec2(0, px(6))), im(corner + vec2(px(2), px(18))),
                                                  color::axes[axis]);
    }
    return changed;
}

bool checkField(const char* name, const char* help, bool& value) {
    const Field field(name, help);
    return ImGui::Checkbox("##value", &value);
}

}  // namespace mirrorbox
