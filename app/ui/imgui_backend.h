// Ties Dear ImGui to the window and to Vulkan. Every difference between its versions is settled behind this header.
#pragma once

#include <vulkan/vulkan_core.h>

#include <functional>

#include "app/ui/window.h"

namespace mirrorbox {

/// The ImGui context and its input.
class Gui {
public:
    explicit Gui(Window& window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void beginFrame(const Input& input, ivec2 size);
    static void closeMenus();

private:
    Window& window_;
};

struct GuiTarget {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    uint32_t queueFamily;
    VkQueue queue;
    VkDescriptorPool descriptors;
    VkRenderPass pass;
    /// Records commands, submits them and waits.
    std::function<void(const std::function<void(VkCommandBuffer)>&)> run;
};

/// Draws ImGui's last frame, with the fonts that it had when this was made.
class GuiPainter {
public:
    explicit GuiPainter(const GuiTarget& target);
    ~GuiPainter();
    GuiPainter(const GuiPainter&) = delete;
    GuiPainter& operator=(const GuiPainter&) = delete;

    void draw(VkCommandBuffer commands) const;
};

}  // namespace mirrorbox
