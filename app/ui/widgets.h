// The parts that the panels are made of. Lengths are in pixels, and any text may be the user's.
#pragma once

#include <span>
#include <string>

#include "app/editor/actions.h"
#include "app/ui/icons.h"

namespace mirrorbox {

inline constexpr ImGuiWindowFlags fixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                                ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

/// A panel over the picture, as tall as its contents. It ends when this goes.
class Card {
public:
    /// `pivot` is the point of the card, from (0, 0) to (1, 1), that lies at `position`. A width of 0 fits the
    /// contents.
    Card(const char* id, vec2 position, vec2 pivot, float width, float maxHeight = FLT_MAX, ImGuiWindowFlags flags = 0);
    ~Card() { ImGui::End(); }
    Card(const Card&) = delete;
    Card& operator=(const Card&) = delete;

    float height() const { return ImGui::GetWindowHeight(); }
};

void label(const std::string& text, ImU32 tint = color::text, Font face = Font::body);
void paragraph(const std::string& text, ImU32 tint = color::dim, Font face = Font::body);
/// On the current line, against the right edge.
void labelAtRight(const std::string& text, ImU32 tint = color::dim, Font face = Font::body);
/// Moves on along the current line, to `width` short of the right edge.
void alignRight(float width);
float textWidth(const std::string& text, Font face = Font::body);
/// `text`, cut short with an ellipsis if it is wider than that.
std::string fitted(std::string text, float width, Font face = Font::body);
/// `text`, broken into lines at its spaces. ImGui would also break a number or a file name at its dot.
std::string wrapped(std::string text, float width, Font face = Font::body);
/// "12.3%".
std::string percent(float fraction);

/// For the last item, once the pointer has rested on it.
void tooltip(const std::string& text, const std::string& title = "", const std::string& keys = "");
void tooltip(const Action& action);

/// A chosen button stands out.
bool button(const char* text, bool chosen = false, float width = 0);
/// `size` 0 is the height of a field.
bool iconButton(const char* id, Icon icon, bool chosen = false, float size = 0);
void actionButton(Editor& editor, const char* path, const char* text, bool chosen, float width);
void actionIcon(Editor& editor, const std::string& path, Icon icon, float size = 0);
/// Buttons side by side across the line, of which one is chosen. Returns the one that was clicked, or -1.
int segments(std::span<const char* const> names, int chosen);
/// Like ImGui::BeginCombo, across the width set for the next item.
bool beginDropdown(const char* id, const std::string& shown);
/// A line that can be clicked, starting with an icon.
bool listRow(const std::string& text, Icon icon, ImU32 tint, bool chosen = false);
/// A heading that folds what follows. Returns whether it is open.
bool section(const char* title, bool openAtFirst, const std::string& summary = "");

void icon(Icon which, ImU32 tint);
void swatch(ImU32 tint);
void keycap(const std::string& keys);
void meter(float fraction, float width, ImU32 tint = color::accent);

/// Puts the caret in the next item.
void focusNextField();

/// Puts a name before the next item, which fills the rest of the line. The tooltip covers both.
class Field {
public:
    Field(const char* name, const char* help);
    ~Field();
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;

private:
    const char* name_;
    const char* help_;
};

struct Range {
    float low;
    float high;
    float speed;  ///< For each pixel dragged.
};

/// Each is a whole Field, to drag or to type in, and returns whether the value changed.
bool numberField(const char* name, const char* help, float& value, Range range, const char* format);
bool vectorField(const char* name, const char* help, vec3& value, Range range, const char* format);
bool checkField(const char* name, const char* help, bool& value);

}  // namespace mirrorbox
