// The probe file's settings for the whole scene. Each function edits `document`, and returns the name of the step if
// it changed anything.
#include <cmath>

#include "app/ui/panels.h"

namespace mirrorbox {
namespace {

using Step = const char*;

/// The sky seen from above, with the zenith in the middle and the way that the camera faces at the top.
bool sunDial(SkySettings& sky, const Camera& camera) {
    const float radius = px(40);
    ImGui::InvisibleButton("dial", {2 * radius, 2 * radius});
    const vec2 center = vec(ImGui::GetItemRectMin()) + radius;
    const vec3 right = camera.rotation * vec3(1, 0, 0);
    const float turn = glm::degrees(std::atan2(right.z, right.x)) + sky.rotation;
    const bool dragged = ImGui::IsItemActive();
    if (dragged) {
        const vec2 offset = (vec(ImGui::GetMousePos()) - center) / radius;
        sky.sunAzimuth = glm::mod(std::round(glm::degrees(std::atan2(offset.y, offset.x)) + turn), 360.0f);
        sky.sunElevation = std::round(90 * glm::max(1 - glm::length(offset), 0.0f));
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(im(center), radius, IM_COL32(36, 58, 96, 255), 48);
    for (const float ring : {0.5f, 1.0f}) list.AddCircle(im(center), ring * radius, color::line, 48);
    list.PathLineTo(im(center));
    list.PathArcTo(im(center), radius, -pi / 2 - 0.6f, -pi / 2 + 0.6f, 12);
    list.PathFillConvex(color::line);
    const float angle = glm::radians(sky.sunAzimuth - turn);
    const vec2 sun =
        center + radius * glm::min(1 - sky.sunElevation / 90, 1.0f) * vec2(std::cos(angle), std::sin(angle));
    list.AddCircleFilled(im(sun), px(9), faded(color::warning, 0.25f), 24);
    list.AddCircleFilled(im(sun), px(5), color::warning, 24);
    tooltip("Drag the sun. The middle is overhead, the rim is the horizon, and the wedge is where you look.", "Sun");
    return dragged;
}

Step skyFields(Editor& editor, SkySettings& sky) {
    Step step = nullptr;
    {
        const Field field("Image", "An equirectangular .hdr, .exr, .png or .jpg. You can also drop one on the window.");
        const float width = ImGui::GetContentRegionAvail().x - (sky.file.empty() ? 0 : px(27));
        const std::string name = sky.file.empty() ? "Built-in sky" : sky.file.filename().string();
        if (button((fitted(name, width - px(16)) + "###sky").c_str(), false, width))
            action("File/Open sky…").perform(editor);
        if (!sky.file.empty()) ImGui::SameLine(0, px(3));
        if (!sky.file.empty() && iconButton("clear", Icon::close)) {
            sky.file.clear();
            step = "Change sky";
        }
    }
    if (numberField("Intensity", "A factor on the sky's light, its sun included.", sky.intensity,
                    {0, 1e9f, glm::max(sky.intensity, 0.5f) / 100}, "%.2f"))
        step = "Change sky intensity";
    if (numberField("Rotation", "Turns the sky about the vertical.", sky.rotation, {-360, 360, 0.5f}, "%.0f°"))
        step = "Turn sky";
    if (!sky.file.empty()) return step;

    bool moved = sunDial(sky, editor.rig.camera());
    ImGui::SameLine(0, px(14));
    ImGui::BeginGroup();
    ImGui::Dummy({0, px(8)});
    moved |=
        numberField("Azimuth", "The sun's heading, from +X towards +Z.", sky.sunAzimuth, {-360, 360, 0.5f}, "%.0f°");
    moved |=
        numberField("Elevation", "The sun's height above the horizon.", sky.sunElevation, {-90, 90, 0.25f}, "%.0f°");
    ImGui::EndGroup();
    return moved ? "Move sun" : step;
}

Step captureFields(ProbeDocument& document) {
    Step step = nullptr;
    {
        const Field field("Resolution",
                          "The side of each cube face, in texels. Doubling it takes four times the memory.");
        if (beginDropdown("##value", std::to_string(document.resolution))) {
            for (int side = limits::minResolution; side <= limits::maxResolution; side *= 2) {
                if (!ImGui::Selectable(std::to_string(side).c_str(), side == document.resolution)) continue;
                document.resolution = side;
                step = "Change resolution";
            }
            ImGui::EndCombo();
        }
    }
    {
        const Field field("Bounces", "Capture passes. Each sees the reflections and light of the one before.");
        if (ImGui::DragInt("##value", &document.bounces, 0.04f, 1, limits::bounces, "%d", ImGuiSliderFlags_AlwaysClamp))
            step = "Change bounces";
    }
    if (numberField("Margin", "For probes with none of their own: a fraction of the smallest half-extent.",
                    document.margin, {0, 100, 0.005f}, "%.2f"))
        step = "Change scene margin";
    if (numberField("Ambient", "A constant fill light, as radiance.", document.ambient,
                    {0, 1e9f, glm::max(document.ambient, 0.2f) / 100}, "%.3f"))
        step = "Change ambient";
    return step;
}

Step excludeFields(Ui& ui, std::vector<std::string>& exclude) {
    Step step = nullptr;
    for (size_t i = 0; i < exclude.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        ImGui::AlignTextToFramePadding();
        label(fitted(exclude[i], px(220)));
        alignRight(px(24));
        if (iconButton("remove", Icon::close)) {
            exclude.erase(exclude.begin() + static_cast<ptrdiff_t>(i));
            step = "Include object";
        }
        tooltip("Let it back into the captures.");
        ImGui::PopID();
    }
    const float width = (ImGui::GetContentRegionAvail().x - px(4)) / 2;
    actionButton(ui.editor, "Edit/Exclude objects", "Click objects", ui.editor.settings.tool == Tool::exclude, width);
    ImGui::SameLine(0, px(4));
    if (button("By name…", false, width)) ImGui::OpenPopup("nodes");
    tooltip("Leave a node, and all under it, out of the captures.");
    if (!ImGui::BeginPopup("nodes")) return step;
    if (const auto picked = pickNode(ui)) {
        std::erase(exclude, *picked);
        exclude.push_back(*picked);
        step = "Exclude object";
    }
    ImGui::EndPopup();
    return step;
}

Step lampFields(Editor& editor, std::vector<Lamp>& lamps) {
    Step step = nullptr;
    const Range anywhere = coordinateRange(editor);
    for (size_t i = 0; i < lamps.size(); ++i) {
        Lamp& lamp = lamps[i];
        ImGui::PushID(static_cast<int>(i));
        ImGui::AlignTextToFramePadding();
        label(fmt::format("Lamp {}", i + 1));
        alignRight(px(24));
        const bool removed = iconButton("remove", Icon::trash);
        tooltip("Delete this lamp.");
        bool changed = vectorField("Position", "Where the lamp hangs.", lamp.position, anywhere, lengthFormat(editor));
        changed |= vectorField("Colour", "Linear red, green and blue.", lamp.color, {0, 1, 0.005f}, "%.2f");
        changed |= numberField("Intensity", "In candela.", lamp.intensity,
                               {0, 1e15f, glm::max(lamp.intensity, 0.01f) / 100}, "%.4g");
        changed |= numberField("Range", "The distance at which its light ends.", lamp.range,
                               {anywhere.speed, anywhere.high, anywhere.speed}, lengthFormat(editor));
        ImGui::PopID();
        if (removed) lamps.erase(lamps.begin() + static_cast<ptrdiff_t>(i));
        if (changed || removed) step = removed ? "Delete lamp" : "Change lamp";
    }
    if (button("Add a lamp here", false, -FLT_MIN)) {
        const float scale = editor.open->scale;
        lamps.push_back(
            {.position = editor.rig.walkingCamera().position, .intensity = scale * scale / 4, .range = 2 * scale});
        step = "Add lamp";
    }
    tooltip("Adds a point light where the camera is, for a scene that has too few of its own.");
    return step;
}

}  // namespace

void drawSceneFields(Ui& ui) {
    Editor& editor = ui.editor;
    ProbeDocument document = editor.stage().document();
    const auto part = [&](const char* title, bool openAtFirst, const std::string& summary,
                          const std::function<Step()>& fields) {
        ImGui::PushID(title);
        const Step step = section(title, openAtFirst, summary) ? fields() : nullptr;
        if (step != nullptr) editor.history().preview(step, document);
        ImGui::PopID();
    };
    part("Sky", true, "", [&] { return skyFields(editor, document.sky); });
    part("Captures", true, "", [&] { return captureFields(document); });
    part("Left out of captures", true, std::to_string(document.exclude.size()),
         [&] { return excludeFields(ui, document.exclude); });
    part("Lamps", false, std::to_string(document.lamps.size()), [&] { return lampFields(editor, document.lamps); });
}

}  // namespace mirrorbox
