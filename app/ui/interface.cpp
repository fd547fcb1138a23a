#include "app/ui/interface.h"

#include "app/editor/opening.h"
#include "app/editor/saving.h"
#include "app/ui/imgui_backend.h"

namespace mirrorbox {
namespace {

bool popupOpen() {
    return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

}  // namespace

void Interface::frame(const Input& input, float seconds, const RenderReport& report, bool shown) {
    if (scene_ != editor_.open.get()) pointer_ = {};
    scene_ = editor_.open.get();
    editor_.viewport.size = vec(ImGui::GetIO().DisplaySize);
    editor_.viewport.uiScale = px(1);

    Ui ui{editor_, pointer_, state_, report};
    ui.enter = editor_.occupied() && input.chord == "Enter" && !input.repeated;
    ui.escape = editor_.occupied() && input.chord == "Esc" && !input.repeated;
    ui.high = editor_.viewport.size;

    if (editor_.open) takePointer(input, seconds);
    if (!editor_.occupied()) takeKeys(input);
    if (input.closeRequested) quit(editor_);
    for (const Path& file : input.dropped) {
        if (!editor_.occupied() && !pointer_.drag()) editor_.attempt([&] { openFile(editor_, file); });
    }

    state_.cube.reset();
    drawMenuBar(ui);
    drawStatusBar(ui);
    ui.low += px(panelGap);
    ui.high -= px(panelGap);
    if (editor_.open) drawPanels(ui);
    drawNotices(ui);
    drawHelp(ui);
    drawDialogs(ui);
    if (!editor_.open) return;

    if (!ImGui::IsAnyItemActive() && !pointer_.drag()) editor_.history().commit();
    if (state_.cube && state_.cube->probe != editor_.history().active()) state_.cube.reset();
    pointer_.layOut(editor_);
    if (pointer_.hotHandle()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (!shown || report.preparing) return;
    drawGizmos(ui);
    keepGizmosOffCube(state_);
}

void Interface::takeKeys(const Input& input) {
    const bool typing = ImGui::GetIO().WantTextInput;
    editor_.settings.classicHeld = input.classicHeld && !typing;
    if (input.chord == "Esc" && pointer_.drag()) return pointer_.cancelDrag(editor_);
    if (input.chord == "Esc" && popupOpen()) return Gui::closeMenus();

    const Action* found = actionForKey(input.chord);
    if (found == nullptr || pointer_.drag()) return;
    if (ImGui::IsAnyItemActive() && found->menu() != "File") return;
    if (input.repeated && found->label() != "Undo" && found->label() != "Redo") return;
    Gui::closeMenus();
    found->perform(editor_);
}

void Interface::takePointer(const Input& input, float seconds) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool free = !editor_.occupied() && !io.WantTextInput && !popupOpen();
    const Camera before = editor_.rig.camera();
    pointer_.handle(editor_,
                    {.pixel = input.pointer.value_or(vec2(0)),
                     .overPicture = input.pointer && !io.WantCaptureMouse && !editor_.occupied(),
                     .down = input.buttons,
                     .doubleClick = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left),
                     .wheel = input.wheel,
                     .shift = input.shift,
                     .control = input.control,
                     .flight = free ? input.flight : vec3(0)},
                    seconds);
    // The hint has done its job once the user has both looked around and picked something.
    steered_ |= editor_.rig.camera() != before || editor_.rig.gliding();
    if (steered_ && (editor_.history().active() >= 0 || editor_.open->inspection)) editor_.settings.hint = false;
}

void Interface::drawPanels(Ui& ui) {
    if (editor_.open->inspection)
        editor_.open->inspection->update(editor_.stage(), editor_.settings.shownLook().shading);
    state_.selectionChanged = state_.selection != editor_.history().selection();
    state_.selection = editor_.history().selection();

    if (editor_.settings.panels) {
        drawProbeColumn(ui);
        drawInspector(ui);
        drawToolbar(ui);
        drawTimeline(ui);
        drawStory(ui);
        drawHint(ui);
    }
    drawLegend(ui);
    if (editor_.settings.splitting) drawSplit(ui);
    editor_.viewport.covered = vec4(ui.low, editor_.viewport.size - ui.high);
    if (editor_.settings.performance) drawPerformance(ui);
}

}  // namespace mirrorbox
