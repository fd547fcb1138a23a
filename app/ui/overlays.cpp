// The cards that lie over the middle of the picture.
#include <algorithm>

#include "app/ui/panels.h"

namespace mirrorbox {
namespace {

void timeRows(const char* title, const std::vector<PassTime>& times) {
    double total = 0;
    for (const PassTime& pass : times) total += pass.milliseconds;
    ImGui::Separator();
    label(title, color::text, Font::strong);
    labelAtRight(fmt::format("{:.2f} ms", total), color::text, Font::strong);
    for (const PassTime& pass : times) {
        label(fitted(pass.name, px(104)), color::dim);
        ImGui::SameLine(px(122));
        meter(total > 0 ? static_cast<float>(pass.milliseconds / total) : 0, px(64));
        labelAtRight(fmt::format("{:.2f}", pass.milliseconds));
    }
}

void keyRow(const std::string& keys, const std::string& effect, float indent) {
    keycap(keys);
    ImGui::SameLine(indent);
    label(effect, color::dim);
}

void keysOf(const char* menu) {
    label(menu, color::text, Font::strong);
    for (const Action& item : actions()) {
        if (item.menu() != menu || item.keys.empty() || !item.submenu().empty()) continue;
        keyRow(item.keys.front(), std::string(item.label()), px(item.menu() == "File" ? 98 : 72));
        tooltip(item.help);
    }
    ImGui::Dummy({0, px(2)});
}

bool closeButton() {
    alignRight(px(16));
    return iconButton("close", Icon::close, false, px(16));
}

}  // namespace

void drawTimeline(Ui& ui) {
    LevelStage& stage = ui.editor.stage();
    if (stage.duration() == 0) return;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(6), px(6)});
    const Card card("timeline", {ui.middle(), ui.high.y}, {0.5f, 1}, px(480));
    ImGui::PopStyleVar();
    const Action& play = action("View/Play animation");
    if (iconButton("play", stage.playing() ? Icon::pause : Icon::play)) play.perform(ui.editor);
    tooltip(play);
    ImGui::SameLine();
    float time = stage.time();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::SliderFloat("##time", &time, 0, stage.duration(),
                           fmt::format("%.2f / {:.2f} s", stage.duration()).c_str())) {
        stage.play(false);
        stage.seek(time);
    }
    tooltip("Drag to scrub through the animation.");
    ui.high.y -= card.height() + px(panelGap);
}

void drawStory(Ui& ui) {
    if (ui.editor.open->demo == nullptr || !ui.editor.open->demo->hasStory) return;
    Shading& shading = ui.editor.settings.look.shading;
    const auto current = std::ranges::find(story, shading, &StoryStep::shading);
    const Card card("story", {ui.middle(), ui.high.y}, {0.5f, 1}, px(480));
    paragraph(current != story.end() ? current->text : "Click the three steps in turn.", color::text);
    const int clicked =
        segments(std::array{story[0].title, story[1].title, story[2].title}, static_cast<int>(current - story.begin()));
    if (clicked >= 0) shading = story.at(clicked).shading;
    ui.high.y -= card.height() + px(panelGap);
}

void drawHint(Ui& ui) {
    const Demo* demo = ui.editor.open->demo;
    if (!ui.editor.settings.hint || (demo != nullptr && demo->hasStory)) return;
    const Card card("hint", {ui.middle(), ui.high.y}, {0.5f, 1}, 0);
    for (const auto& [keys, effect] : {std::pair{"Right drag", "look"},
                                       {"W A S D", "fly"},
                                       {"N", "add a probe"},
                                       {"Hold C", "compare"},
                                       {"F1", "all keys"}}) {
        keycap(keys);
        ImGui::SameLine();
        label(effect, color::dim);
        ImGui::SameLine(0, px(14));
    }
    if (iconButton("close", Icon::close, false, px(16))) ui.editor.settings.hint = false;
    ui.high.y -= card.height() + px(panelGap);
}

void drawPerformance(Ui& ui) {
    const RenderReport& report = ui.report;
    const Card card("performance", {ui.high.x, ui.low.y}, {1, 0}, px(256), ui.high.y - ui.low.y);
    label("Performance", color::text, Font::strong);
    if (closeButton()) ui.editor.settings.performance = false;
    paragraph(report.device, color::dim, Font::small);
    label(fmt::format("{} × {}  ·  probes take {:.1f} MiB", report.size.x, report.size.y,
                      static_cast<double>(report.probeBytes) / (1 << 20)),
          color::dim, Font::small);
    if (!report.history.empty()) {
        const float worst = std::ranges::max(report.history);
        ImGui::PlotHistogram("##history", report.history.data(), static_cast<int>(report.history.size()), 0, nullptr, 0,
                             worst, {px(232), px(44)});
        label(fmt::format("Last {:.1f} ms, worst {:.1f} ms", report.history.back(), worst));
        tooltip(
            "Wall time for baking and drawing, in the latest frames that did either. Waiting for the monitor is not in "
            "it.");
    }
    timeRows("Last frame", report.frameTimes);
    timeRows("Last bake step", report.bakeTimes);
}

void drawNotices(Ui& ui) {
    const std::vector<Notice>& notices = ui.editor.notices.list();
    for (size_t i = 0; i < notices.size(); ++i) {
        const Notice& notice = notices[i];
        const float width = glm::min(textWidth(notice.text) + 2, px(480));
        const ImGuiWindowFlags flags = notice.failure ? 0 : ImGuiWindowFlags_NoInputs;
        ImGui::PushStyleColor(ImGuiCol_Border, notice.failure ? faded(color::danger, 0.7f) : color::line);
        const Card card(fmt::format("notice {}", i).c_str(), {ui.middle(), ui.low.y}, {0.5f, 0}, 0, FLT_MAX, flags);
        ImGui::PopStyleColor();
        if (notice.failure) icon(Icon::warning, color::danger);
        ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
        label(wrapped(notice.text, width));
        ImGui::PopTextWrapPos();
        ui.low.y += card.height() + px(4);
        if (!notice.failure) continue;
        ImGui::SameLine();
        if (iconButton("close", Icon::close, false, px(16))) return ui.editor.notices.dismiss(i);
    }
}

void drawHelp(Ui& ui) {
    if (!ui.editor.settings.help) return;
    if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) ImGui::SetNextWindowFocus();
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(22), px(18)});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color::panel | IM_COL32_A_MASK);
    const Card card("help", ui.editor.viewport.size / 2.0f, {0.5f, 0.5f}, px(1060), ui.editor.viewport.size.y - px(70));
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    label("Keys and controls", color::text, Font::title);
    if (closeButton()) ui.editor.settings.help = false;
    ImGui::Dummy({0, px(2)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(7)});
    const auto column = [](float x, const std::function<void()>& rows) {
        if (x > 0) ImGui::SameLine(px(x));
        ImGui::BeginGroup();
        rows();
        ImGui::EndGroup();
    };
    column(0, [] {
        label("In the picture", color::text, Font::strong);
        for (const Control& control : controls()) keyRow(control.input, control.effect, px(108));
    });
    column(400, [] { keysOf("Edit"); });
    column(615, [] {
        keysOf("Probe");
        keysOf("File");
    });
    column(860, [] {
        keysOf("View");
        keyRow("Ctrl+1…9", "Choose a view", px(72));
    });
    ImGui::PopStyleVar();
}

}  // namespace mirrorbox
