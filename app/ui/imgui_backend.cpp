#include "app/ui/imgui_backend.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_vulkan.h>
#include <imgui_internal.h>

#include "engine/core/error.h"

namespace mirrorbox {
namespace {

void check(VkResult result) {
    if (result < 0)
        fail("the graphics device could not draw the interface (Vulkan error {})", static_cast<int>(result));
}

/// Overrules the back end, which polls the pointer and the modifiers as they are now and not as the event had them.
void feed(ImGuiIO& io, const Input& input) {
    const vec2 pointer = input.pointer.value_or(vec2(-FLT_MAX));
#if IMGUI_VERSION_NUM >= 18900
    io.ConfigInputTrickleEventQueue = false;
    io.AddKeyEvent(ImGuiMod_Ctrl, input.control);
    io.AddKeyEvent(ImGuiMod_Shift, input.shift);
    io.AddMousePosEvent(pointer.x, pointer.y);
    for (int button = 0; button < 3; ++button) io.AddMouseButtonEvent(button, input.buttons.at(button));
    io.AddMouseWheelEvent(0, input.wheel);
#else
    io.KeyCtrl = input.control;
    io.KeyShift = input.shift;
    io.MousePos = {pointer.x, pointer.y};
    for (int button = 0; button < 3; ++button) io.MouseDown[button] = input.buttons.at(button);
    io.MouseWheel = input.wheel;
#endif
    if (input.character != 0) io.AddInputCharacter(input.character);
}

}  // namespace

Gui::Gui(Window& window) : window_(window) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false;
    ImGui_ImplGlfw_InitForVulkan(window.handle(), false);
}

Gui::~Gui() {
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::beginFrame(const Input& input, ivec2 size) {
    ImGuiIO& io = ImGui::GetIO();
    // Outside a text field the keys belong to the action table: Tab, for one, must not move the focus.
    if (input.key && (io.WantTextInput || input.key->action == GLFW_RELEASE)) {
        ImGui_ImplGlfw_KeyCallback(window_.handle(), input.key->key, input.key->scancode, input.key->action,
                                   input.key->mods);
    }
    ImGui_ImplVulkan_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    io.DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
    io.DisplayFramebufferScale = {1, 1};
    io.DeltaTime = glm::max(io.DeltaTime, 1e-6f);
    feed(io, input);
    ImGui::NewFrame();
    GImGui->DimBgRatio = 1;  // An idle editor draws no frames to fade a dialog's backdrop in.
}

void Gui::closeMenus() {
    if (!GImGui->OpenPopupStack.empty()) ImGui::ClosePopupToLevel(0, true);
}

GuiPainter::GuiPainter(const GuiTarget& target) {
    ImGui_ImplVulkan_InitInfo info{};
    info.Instance = target.instance;
    info.PhysicalDevice = target.physical;
    info.Device = target.device;
    info.QueueFamily = target.queueFamily;
    info.Queue = target.queue;
    info.DescriptorPool = target.descriptors;
    info.MinImageCount = info.ImageCount = 2;  // Only sizes a ring of buffers, and no two frames overlap.
    info.MSAASamples = VK_SAMPLE_COUNT_1_BIT;
    info.CheckVkResultFn = check;
    try {
#if IMGUI_VERSION_NUM >= 19030
        info.RenderPass = target.pass;
        ImGui_ImplVulkan_Init(&info);
#else
        ImGui_ImplVulkan_Init(&info, target.pass);
#endif
#if IMGUI_VERSION_NUM >= 19000
        ImGui_ImplVulkan_CreateFontsTexture();
#else
        target.run(ImGui_ImplVulkan_CreateFontsTexture);
        ImGui_ImplVulkan_DestroyFontUploadObjects();
#endif
    } catch (...) {
        ImGui_ImplVulkan_Shutdown();
        throw;
    }
}

GuiPainter::~GuiPainter() {
    ImGui_ImplVulkan_Shutdown();
}

void GuiPainter::draw(VkCommandBuffer commands) const {
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
}

}  // namespace mirrorbox
