#pragma once

#include <memory>
#include <span>

#include "app/ui/window.h"
#include "engine/render/renderer.h"

namespace mirrorbox {

/// A picture, stretched over a rectangle of the window.
struct Layer {
    Picture picture;
    ivec2 low{0};
    ivec2 high{0};
};

/// The graphics device and the window's swapchain. After a failure, make a new one.
class Screen {
public:
    /// Needs ImGui's context and fonts. Throws if there is no device for the window.
    Screen(Window& window, const std::string& deviceName);
    ~Screen();

    gpu::Device& device();
    std::string deviceName() const;
    bool software() const;

    /// Call it after ImGui's fonts have changed.
    void reloadFonts();
    /// Shows the layers, with ImGui's last frame over them. Returns false if it must be tried again: the window changed
    /// size, or another thread has the queue.
    bool present(std::span<const Layer> layers, ivec2 size);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace mirrorbox
