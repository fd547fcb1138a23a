#include <imgui.h>
#include <imgui_stdlib.h>

#include <glm/gtx/euler_angles.hpp>
#include <utility>

#include "app/editor/probe_edits.h"
#include "app/ui/panels.h"
#include "engine/probes/view_colors.h"

namespace mirrorbox {
namespace {

/// Edits a copy of the active probe, and previews each change.
class ProbeForm {
public:
    explicit ProbeForm(Ui& ui)
        : ui_(ui),
          editor_(ui.editor),
          index_(editor_.history().active()),
          probe_(editor_.stage().document().probes[index_]) {}

    void name();
    void box();
    void margin();
    void shading();
    void node();
    void note();

private:
    /// Copies one field to the active probe or, if `toAll`, to each selected one.
    template <typename Value>
    void set(const char* step, Value Probe::*field, bool toAll) {
        ProbeDocument document = editor_.stage().document();
        for (const int index : toAll ? editor_.history().selection() : Selection{index_})
            document.probes[index].*field = probe_.*field;
        editor_.history().preview(step, std::move(document));
    }

    Ui& ui_;
    Editor& editor_;
    int index_;
    Probe probe_;
};

void ProbeForm::name() {
    ImGui::AlignTextToFramePadding();
    swatch(packed(probeColor(index_)));
    if (std::exchange(editor_.renaming, false)) focusNextField();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushFont(font(Font::strong));
    if (ImGui::InputTextWithHint("##name", "Name", &probe_.name, ImGuiInputTextFlags_AutoSelectAll))
        set("Rename", &Probe::name, false);
    ImGui::PopFont();
    tooltip(action("Probe/Rename"));
    const size_t selected = editor_.history().selection().size();
    if (selected > 1)
        paragraph(fmt::format("Margin and shading change on all {} selected.", selected), color::dim, Font::small);
}

void ProbeForm::box() {
    const Range anywhere = coordinateRange(editor_);
    const char* format = lengthFormat(editor_);
    if (vectorField("Centre", "The middle of the box. The capture point stays; the Move tool takes it along.",
                    probe_.center, anywhere, format)) {
        set("Move box", &Probe::center, false);
    }
    if (vectorField("Size", "The box's full width, height and depth, in metres.", probe_.size,
                    {editor_.open->scale / 500, anywhere.high, anywhere.speed}, format)) {
        set("Resize", &Probe::size, false);
    }
    vec3 angles(0);
    glm::extractEulerAngleYXZ(glm::mat4_cast(probe_.rotation), angles.y, angles.x, angles.z);
    angles = glm::round(glm::degrees(angles) * 1000.0f) / 1000.0f + 0.0f;  // Adding 0 turns -0 into 0.
    if (vectorField("Rotation", "Degrees about X, Y and Z. Y follows a turned room.", angles, {-360, 360, 0.25f},
                    "%.1f°")) {
        angles = glm::radians(angles);
        probe_.rotation = glm::normalize(glm::quat_cast(glm::eulerAngleYXZ(angles.y, angles.x, angles.z)));
        set("Rotate", &Probe::rotation, false);
    }
    if (vectorField("Capture", "Where the cube is captured from. Keep it in the open, near eye height.", probe_.capture,
                    anywhere, format)) {
        set("Move capture point", &Probe::capture, false);
    }
}

void ProbeForm::margin() {
    const Probe world = editor_.stage().probes()[index_];
    const Field field(
        "Margin",
        "How far the probe fades, either side of its box: as a fraction of the smallest half-extent, and in "
        "metres. The button makes it follow the margin in the Scene tab.");
    const float width = std::floor((ImGui::GetContentRegionAvail().x - 2 * px(3)) / 3);
    float fraction = world.margin.value_or(0);
    float length = marginLength(world);
    bool inherited = !probe_.margin;
    constexpr float widest = 100;
    ImGui::SetNextItemWidth(width);
    bool changed = ImGui::DragFloat("##fraction", &fraction, 0.005f, 0, widest, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine(0, px(3));
    ImGui::SetNextItemWidth(width);
    if (ImGui::DragFloat("##length", &length, coordinateRange(editor_).speed / 2, 0, widest * smallest(world.size) / 2,
                         (std::string(lengthFormat(editor_)) + " m").c_str(), ImGuiSliderFlags_AlwaysClamp)) {
        fraction = marginFraction(world, length);
        changed = true;
    }
    ImGui::SameLine(0, px(3));
    const bool toggled = button("Scene's", inherited, width);
    if (!changed && !toggled) return;
    probe_.margin = toggled && !inherited ? std::nullopt : std::optional(fraction);
    set("Change margin", &Probe::margin, true);
}

void ProbeForm::shading() {
    if (numberField("Intensity", "A factor on the light from this probe.", probe_.intensity, {0, 1e6f, 0.01f},
                    "%.2f")) {
        set("Change intensity", &Probe::intensity, true);
    }
    {
        const Field field("Priority", "Where probes overlap, the higher priority wins. Classic shading ignores it.");
        if (ImGui::DragInt("##value", &probe_.priority, 0.05f, -1000, 1000, "%d", ImGuiSliderFlags_AlwaysClamp)) {
            set("Change priority", &Probe::priority, true);
        }
    }
    if (checkField("Parallax",
                   "Correct the reflection for where the surface is. Without it, the cube seems infinitely far away.",
                   probe_.parallax)) {
        set("Change parallax", &Probe::parallax, true);
    }
    ImGui::SameLine(px(146));
    if (checkField("Live", "Capture again continually while anything moves.", probe_.live))
        set("Change live", &Probe::live, true);
}

void ProbeForm::node() {
    const Field field(
        "Rides on",
        "A node that carries the probe as it moves. The box and capture point are then given in its space.");
    const bool riding = !probe_.node.empty();
    const float width = ImGui::GetContentRegionAvail().x - (riding ? px(27) : 0);
    if (button((fitted(riding ? probe_.node : "Nothing", width - px(16)) + "###node").c_str(), false, width))
        ImGui::OpenPopup("nodes");
    if (riding) ImGui::SameLine(0, px(3));
    if (riding && iconButton("clear", Icon::close)) rideOn(editor_, "");
    if (!ImGui::BeginPopup("nodes")) return;
    if (const auto picked = pickNode(ui_)) rideOn(editor_, *picked);
    ImGui::EndPopup();
}

void ProbeForm::note() {
    const Field field("Note", "Free text, kept in the probe file.");
    if (ImGui::InputText("##value", &probe_.note)) set("Change note", &Probe::note, false);
}

}  // namespace

void drawProbeFields(Ui& ui) {
    Editor& editor = ui.editor;
    if (editor.history().active() < 0) return paragraph("Select a probe, or point at a room and press N.");
    // A field that is being typed in must not pass its text to the next probe.
    ImGui::PushID(editor.history().active());
    ProbeForm form(ui);
    form.name();
    ImGui::Separator();
    form.box();
    form.margin();
    ImGui::Separator();
    form.shading();
    form.node();
    form.note();
    ImGui::Separator();
    ImGui::PopID();

    actionButton(editor, "Probe/Refit", "Refit to room", false, px(110));
    alignRight(4 * ImGui::GetFrameHeight() + 3 * px(4));
    for (const auto& [path, picture] :
         {std::pair{"Probe/Frame", Icon::frame}, {"Probe/Solo", Icon::solo}, {"Probe/Duplicate", Icon::duplicate}}) {
        actionIcon(editor, path, picture);
        ImGui::SameLine(0, px(4));
    }
    actionIcon(editor, "Probe/Delete", Icon::trash);
}

}  // namespace mirrorbox
