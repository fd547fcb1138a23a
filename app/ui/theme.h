// The interface's colours, fonts and scale.
#pragma once

#include <imgui.h>

#include "engine/core/math.h"

namespace mirrorbox {

namespace color {
inline constexpr ImU32 bar = IM_COL32(17, 18, 23, 255);
inline constexpr ImU32 panel = IM_COL32(23, 25, 31, 246);
inline constexpr ImU32 field = IM_COL32(39, 42, 51, 255);
inline constexpr ImU32 hover = IM_COL32(52, 56, 68, 255);
inline constexpr ImU32 line = IM_COL32(255, 255, 255, 24);
inline constexpr ImU32 text = IM_COL32(230, 233, 239, 255);
inline constexpr ImU32 dim = IM_COL32(150, 157, 173, 255);
inline constexpr ImU32 accent = IM_COL32(106, 168, 255, 255);
inline constexpr ImU32 chosen = IM_COL32(47, 96, 178, 255);
inline constexpr ImU32 good = IM_COL32(104, 208, 144, 255);
inline constexpr ImU32 warning = IM_COL32(250, 196, 84, 255);
inline constexpr ImU32 danger = IM_COL32(255, 112, 104, 255);
inline constexpr ImU32 white = IM_COL32_WHITE;
inline constexpr ImU32 shadow = IM_COL32(0, 0, 0, 120);
inline constexpr ImU32 axes[3] = {IM_COL32(245, 98, 98, 255), IM_COL32(128, 214, 96, 255), IM_COL32(88, 156, 255, 255)};
}  // namespace color

/// Scales a colour's alpha.
ImU32 faded(ImU32 color, float factor);
ImU32 packed(vec3 displayColor);

enum class Font { body, strong, small, title };
ImFont* font(Font which);

/// Builds the fonts and the style. `scale` is a multiple of 1/16.
void applyTheme(float scale);
/// A length at the current scale: in whole pixels, unless it is as small as the width of a line.
float px(float unscaled);

inline ImVec2 im(vec2 v) {
    return {v.x, v.y};
}

inline vec2 vec(ImVec2 v) {
    return {v.x, v.y};
}

}  // namespace mirrorbox
