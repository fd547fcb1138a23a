#include "app/ui/panels.h"

namespace mirrorbox {
namespace {

/// ImGui draws after the cube, so the panel is painted around it.
void paintFrame(vec2 low, vec2 high, vec2 holeLow, float face) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRectFullScreen();
    const ImU32 fill = color::panel | IM_COL32_A_MASK;
    const auto cover = [&](vec2 from, vec2 to) { list.AddRectFilled(im(from), im(to), fill); };
    const auto cell = [&](float x, float y) { return holeLow + face * vec2(x, y); };
    list.AddRectFilled(im(low), {high.x, holeLow.y}, fill, px(8), ImDrawFlags_RoundCornersTop);
    list.AddRectFilled({low.x, cell(0, 3).y}, im(high), fill, px(8), ImDrawFlags_RoundCornersBottom);
    cover({low.x, holeLow.y - 1}, cell(0, 3) + vec2(0, 1));
    cover(cell(4, 0) - vec2(0, 1), {high.x, cell(0, 3).y + 1});
    for (const float y : {0.0f, 2.0f}) {
        const vec2 outwards(0, y == 0 ? -1 : 0);
        cover(cell(0, y) + outwards, cell(1, y + 1) + outwards + vec2(0, 1));
        cover(cell(2, y) + outwards, cell(4, y + 1) + outwards + vec2(0, 1));
    }
    list.AddRect(im(low), im(high), color::line, px(8));
    list.PopClipRect();
}

}  // namespace

void keepGizmosOffCube(const PanelState& state) {
    if (!state.cube) return;
    const vec2 size = vec(ImGui::GetIO().DisplaySize);
    const vec2 corner(state.cubeCorner + ivec2(4 * state.cube->faceSize, 0));
    ImVector<ImDrawCmd> clipped;
    ImVector<ImDrawCmd>& commands = ImGui::GetBackgroundDrawList()->CmdBuffer;
    for (ImDrawCmd command : commands) {
        for (const ImVec4 part : {ImVec4(0, 0, size.x, corner.y), ImVec4(corner.x, corner.y, size.x, size.y)}) {
            command.ClipRect = part;
            clipped.push_back(command);
        }
    }
    commands.swap(clipped);
}

float drawCubePanel(Ui& ui, float width) {
    const int active = ui.editor.history().active();
    if (active < 0 || !ui.editor.settings.cube) return 0;
    PanelState& state = ui.state;
    const float face = std::floor((width - px(24)) / 4) * (state.cubeEnlarged ? 2.5f : 1.0f);
    const int faceSize = static_cast<int>(face);
    const vec2 hole = static_cast<float>(faceSize) * vec2(4, 3);
    const Card card("cube", {ui.low.x, ui.high.y}, {0, 1}, glm::max(width, hole.x + px(24)), FLT_MAX,
                    ImGuiWindowFlags_NoBackground);
    const vec2 low = vec(ImGui::GetWindowPos());
    const vec2 holeLow = glm::round(low + vec2(px(12), px(36)));
    paintFrame(low, low + vec(ImGui::GetWindowSize()), holeLow, static_cast<float>(faceSize));

    label("Cube", color::text, Font::strong);
    tooltip("What the selected probe captured, unfolded.");
    alignRight(px(40));
    if (iconButton("enlarge", Icon::enlarge, state.cubeEnlarged, px(20))) state.cubeEnlarged = !state.cubeEnlarged;
    tooltip("Enlarge the cube.");
    ImGui::SameLine(0, 0);
    if (iconButton("close", Icon::close, false, px(20))) ui.editor.settings.cube = false;
    tooltip(action("View/Unfolded cube"));
    ImGui::SetCursorScreenPos(im(holeLow));
    ImGui::Dummy(im(hole + vec2(0, px(3))));

    const auto lastMip = static_cast<float>(ui.report.mipCount - 1);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::SliderFloat("##mip", &state.cubeMip, 0, lastMip, "Mip %.1f", ImGuiSliderFlags_AlwaysClamp);
    tooltip("Each mip is blurred for a rougher surface.");
    state.cube = {active, glm::min(state.cubeMip, lastMip), faceSize};
    state.cubeCorner = holeLow;
    return card.height() + px(panelGap);
}

}  // namespace mirrorbox
