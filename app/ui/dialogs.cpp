#include "app/ui/panels.h"

namespace mirrorbox {
namespace {

void questionBody(Ui& ui) {
    const Question question = *ui.editor.question;
    label(fitted(question.title, ImGui::GetContentRegionAvail().x, Font::title), color::text, Font::title);
    paragraph(question.text, color::text);
    ImGui::Dummy({0, px(4)});
    ImGui::NewLine();
    const size_t count = question.answers.size();
    alignRight(static_cast<float>(count) * px(116) - px(6));
    for (size_t i = 0; i < count; ++i) {
        if (i > 0) ImGui::SameLine(0, px(6));
        const bool clicked = button(question.answers[i].label.c_str(), i == 0, px(110));
        if (clicked || (ui.enter && i == 0) || (ui.escape && i + 1 == count)) return ui.editor.answer(i);
    }
}

void taskBody(Ui& ui) {
    Editor& editor = ui.editor;
    const Progress& progress = editor.task.progress();
    const bool waitingForCubes = editor.cubes && ui.report.baking;
    const float width = ImGui::GetContentRegionAvail().x;
    label(fitted(editor.taskTitle, width, Font::title), color::text, Font::title);
    label(waitingForCubes ? "Capturing" : progress.stage.load(), color::dim);
    meter(waitingForCubes ? ui.report.bake.fraction : progress.fraction.load(), width);
    ImGui::NewLine();
    alignRight(px(110));
    if (button("Cancel", false, px(110)) || ui.escape) editor.task.cancel();
}

}  // namespace

void drawDialogs(Ui& ui) {
    Editor& editor = ui.editor;
    const vec2 middle = editor.viewport.size / 2.0f;
    if (ui.report.preparing && !editor.occupied()) {
        const Card card("preparing", middle, {0.5f, 0.5f}, px(320));
        label(ui.report.preparing->stage.load());
        meter(ui.report.preparing->fraction, px(296));
    }
    if (!editor.fileRequest) ui.state.browser.reset();
    if (editor.occupied() && !ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");

    ImGui::SetNextWindowPos(im(middle), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({px(editor.fileRequest && !editor.question ? 700 : 460), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(20), px(18)});
    const bool shown = ImGui::BeginPopupModal(
        "dialog", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!shown) return;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(6)});
    if (editor.question) {
        questionBody(ui);
    } else if (editor.fileRequest) {
        drawFileBrowser(ui);
    } else if (editor.task.busy()) {
        taskBody(ui);
    }
    ImGui::PopStyleVar();
    if (!editor.occupied()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace mirrorbox
