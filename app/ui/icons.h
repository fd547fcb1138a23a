#pragma once

#include "app/ui/theme.h"

namespace mirrorbox {

/// The first six are the tools', in their order.
enum class Icon {
    resize,
    move,
    rotate,
    capture,
    margin,
    exclude,
    magnet,
    grid,
    split,
    plan,
    play,
    pause,
    close,
    frame,
    solo,
    refit,
    duplicate,
    trash,
    options,
    folder,
    file,
    up,
    warning,
    check,
    enlarge,
    logo,
};

/// Draws it in a square of side `size`.
void drawIcon(ImDrawList& list, Icon icon, vec2 center, float size, ImU32 tint);

}  // namespace mirrorbox
