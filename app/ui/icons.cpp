#include "app/ui/icons.h"

#include <array>
#include <sstream>
#include <vector>

namespace mirrorbox {
namespace {

// Strokes on a grid of 16, parted by semicolons: `l` a line through points, `p` a closed one, `f` a filled one,
// `o` a circle and `d` a dot (x y radius), `a` an arc (x y radius, then two angles in degrees).
constexpr std::array drawings{
    "p 1.5 3 9 3 9 13 1.5 13; l 9 8 15 8; l 12.5 5.5 15 8 12.5 10.5",
    "l 8 1 8 15; l 1 8 15 8; l 6 3 8 1 10 3; l 6 13 8 15 10 13; l 3 6 1 8 3 10; l 13 6 15 8 13 10",
    "a 8 8 5.8 20 320; l 13 1 13 4.8 9.2 4.8",
    "o 8 8 4.6; d 8 8 1.7; l 8 0.5 8 3.4; l 8 12.6 8 15.5; l 0.5 8 3.4 8; l 12.6 8 15.5 8",
    "p 5 5 11 5 11 11 5 11; l 1.5 4.5 1.5 1.5 4.5 1.5; l 11.5 1.5 14.5 1.5 14.5 4.5; l 14.5 11.5 14.5 14.5 11.5 14.5;"
    "l 4.5 14.5 1.5 14.5 1.5 11.5; l 7 1.5 9 1.5; l 7 14.5 9 14.5; l 1.5 7 1.5 9; l 14.5 7 14.5 9",
    "a 8 11.5 8 206 334; a 8 4.5 8 26 154; d 8 8 2; l 2.5 14 13.5 2",
    "a 8 8.5 6 0 180; a 8 8.5 2.2 0 180; l 2 8.5 2 2 5.8 2 5.8 8.5; l 14 8.5 14 2 10.2 2 10.2 8.5; l 2 5 5.8 5; l 10.2 "
    "5 14 5",
    "l 5.5 1.5 5.5 14.5; l 10.5 1.5 10.5 14.5; l 1.5 5.5 14.5 5.5; l 1.5 10.5 14.5 10.5",
    "p 1.5 3 14.5 3 14.5 13 1.5 13; f 1.5 3 8 3 8 13 1.5 13; l 8 0.5 8 15.5",
    "p 1.5 2 14.5 2 14.5 14 1.5 14; l 7 2 7 6; l 7 9 7 14; l 7 9 10 9; l 12.5 9 14.5 9",
    "f 4.5 2.5 13.5 8 4.5 13.5",
    "f 4 3 6.8 3 6.8 13 4 13; f 9.2 3 12 3 12 13 9.2 13",
    "l 4 4 12 12; l 12 4 4 12",
    "l 2 5.5 2 2 5.5 2; l 10.5 2 14 2 14 5.5; l 14 10.5 14 14 10.5 14; l 5.5 14 2 14 2 10.5; d 8 8 2",
    "o 8 8 6; d 8 8 3",
    "p 1.5 1.5 14.5 1.5 14.5 14.5 1.5 14.5; l 5 11 11 5; l 7.5 4.7 11.3 4.7 11.3 8.5; l 4.7 7.5 4.7 11.3 8.5 11.3",
    "p 5.5 5.5 14 5.5 14 14 5.5 14; l 3.5 10.5 2 10.5 2 2 10.5 2 10.5 3.5",
    "l 2 4 14 4; l 6 4 6 1.8 10 1.8 10 4; l 3.6 4 4.4 14 11.6 14 12.4 4; l 6.7 7 6.7 11; l 9.3 7 9.3 11",
    "l 2 5 14 5; l 2 11 14 11; d 6 5 2.2; d 10.5 11 2.2",
    "p 1.5 3 6 3 7.5 5 14.5 5 14.5 13 1.5 13",
    "p 3.5 1.5 9.5 1.5 12.5 4.5 12.5 14.5 3.5 14.5",
    "l 8 14 8 2.5; l 3.5 7 8 2.5 12.5 7",
    "p 8 2 14.8 14 1.2 14; l 8 6.3 8 10; d 8 11.9 0.9",
    "l 2.5 8.5 6.3 12.3 13.5 4",
    "l 9.5 2.5 13.5 2.5 13.5 6.5; l 2.5 9.5 2.5 13.5 6.5 13.5; l 13.5 2.5 2.5 13.5",
    "p 8 0.8 14.4 4.4 14.4 11.6 8 15.2 1.6 11.6 1.6 4.4; d 8 8 3.2",
};
static_assert(drawings.size() == static_cast<size_t>(Icon::logo) + 1);

struct Stroke {
    char kind = 'l';
    std::vector<float> numbers;
};

std::vector<std::vector<Stroke>> parseDrawings() {
    std::vector<std::vector<Stroke>> icons;
    for (const char* drawing : drawings) {
        std::istringstream text(drawing);
        icons.emplace_back();
        for (std::string part; std::getline(text, part, ';');) {
            std::istringstream words(part);
            Stroke& stroke = icons.back().emplace_back();
            words >> stroke.kind;
            for (float number = 0; words >> number;) stroke.numbers.push_back(number);
        }
    }
    return icons;
}

}  // namespace

void drawIcon(ImDrawList& list, Icon icon, vec2 center, float size, ImU32 tint) {
    static const std::vector<std::vector<Stroke>> icons = parseDrawings();
    const float unit = size / 16;
    const float width = 1.4f * unit;
    for (const Stroke& stroke : icons[static_cast<size_t>(icon)]) {
        const std::vector<float>& n = stroke.numbers;
        const auto point = [&](size_t i) { return im(glm::round(center) + (vec2(n[i], n[i + 1]) - 8.0f) * unit); };
        if (stroke.kind == 'o') {
            list.AddCircle(point(0), n[2] * unit, tint, 24, width);
        } else if (stroke.kind == 'd') {
            list.AddCircleFilled(point(0), n[2] * unit, tint, 16);
        } else if (stroke.kind == 'a') {
            list.PathArcTo(point(0), n[2] * unit, glm::radians(n[3]), glm::radians(n[4]), 20);
            list.PathStroke(tint, 0, width);
        } else {
            for (size_t i = 0; i < n.size(); i += 2) list.PathLineTo(point(i));
            stroke.kind == 'f' ? list.PathFillConvex(tint)
                               : list.PathStroke(tint, stroke.kind == 'p' ? ImDrawFlags_Closed : 0, width);
        }
    }
}

}  // namespace mirrorbox
