#include <algorithm>

#include "app/editor/probe_edits.h"
#include "app/ui/panels.h"
#include "engine/probes/view_colors.h"

namespace mirrorbox {
namespace {

void entry(vec3 tint, const std::string& text) {
    ImGui::SameLine(0, px(14));
    swatch(packed(tint));
    label(text, color::dim);
}

void ramp(const char* from, const char* to, vec3 (*colorAt)(float)) {
    ImGui::SameLine(0, px(14));
    label(from, color::dim);
    ImGui::SameLine();
    constexpr int steps = 16;
    ImGui::Dummy({steps * px(10), px(16)});
    for (int i = 0; i < steps; ++i) {
        const vec2 low = vec(ImGui::GetItemRectMin()) + vec2(px(10) * static_cast<float>(i), px(3));
        const ImU32 left = packed(colorAt(static_cast<float>(i) / steps));
        const ImU32 right = packed(colorAt(static_cast<float>(i + 1) / steps));
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(im(low), im(low + px(10)), left, right, right, left);
    }
    ImGui::SameLine();
    label(to, color::dim);
}

void remark(const char* text) {
    ImGui::SameLine(0, px(14));
    label(text, color::dim);
}

void probeEntries(Ui& ui) {
    constexpr size_t most = 4;
    const ProbeDocument& document = ui.editor.stage().document();
    const std::vector<Marker>& markers = ui.pointer.markers();
    for (size_t i = 0; i < std::min(markers.size(), most); ++i) {
        const int probe = markers[i].probe;
        if (probe < std::ssize(document.probes)) entry(probeColor(probe), fitted(displayName(document, probe), px(76)));
    }
    entry(tierSkyColor, "sky");
    if (document.probes.size() > std::min(markers.size(), most)) remark("others as in the list");
}

void legendRow(Ui& ui, View view) {
    label(std::string(action(viewActions()[static_cast<size_t>(view)]).label()), color::text, Font::strong);
    switch (view) {
        case View::tier:
            entry(tierProbeColor, "probe");
            entry(tierFadeColor, "fading to the sky");
            entry(tierSkyColor, "sky");
            return entry(tierNearestColor, "nearest probe, as a fallback");
        case View::probes:
            return probeEntries(ui);
        case View::overlap:
            for (int count = 0; count < 5; ++count)
                entry(overlapColors[count], count < 4 ? std::to_string(count) : "4 or more probes");
            return;
        case View::mirror:
            return remark("Every surface is chrome. Reflections should meet what they reflect.");
        case View::reflections:
            return remark("The specular light alone.");
        case View::normals:
            entry({1, 0.5f, 0.5f}, "+X");
            entry({0.5f, 1, 0.5f}, "+Y");
            return entry({0.5f, 0.5f, 1}, "+Z");
        case View::roughness:
            return ramp("mirror", "matte", [](float roughness) { return vec3(roughness); });
        case View::error:
            return ramp("right", "unrelated", errorColor);
        case View::shaded:
            return;
    }
}

}  // namespace

void drawLegend(Ui& ui) {
    Editor& editor = ui.editor;
    const Settings& settings = editor.settings;
    std::vector<View> views{settings.look.view};
    if (settings.splitting && settings.split.left.view != views.front())
        views.insert(views.begin(), settings.split.left.view);
    std::erase(views, View::shaded);
    const int solo = editor.frame().solo;
    if (views.empty() && solo < 0) return;

    const Card card("legend", {ui.middle(), ui.high.y}, {0.5f, 1}, 0);
    for (const View view : views) legendRow(ui, view);
    if (solo >= 0) {
        label("Solo", color::warning, Font::strong);
        entry(probeColor(solo),
              fitted(displayName(editor.stage().document(), solo), px(200)) + " shades the scene alone");
    }
    ui.high.y -= card.height() + px(panelGap);
}

}  // namespace mirrorbox
