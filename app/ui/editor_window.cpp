#include "app/ui/editor_window.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/editor/cube_relay.h"
#include "app/editor/navigation.h"
#include "app/editor/opening.h"
#include "app/editor/saving.h"
#include "app/ui/imgui_backend.h"
#include "app/ui/interface.h"
#include "app/ui/screen.h"
#include "engine/gpu/failure.h"

namespace mirrorbox {
namespace {

/// The panels need this much room, unscaled.
const vec2 smallestLayout(1200, 640);
/// How often a progress bar is redrawn, and how long after the last input a tooltip may appear.
constexpr float progressSeconds = 0.1f;
constexpr float lingerSeconds = 0.45f;

/// All that goes with the graphics device, and is made again if that is lost.
struct Graphics {
    Graphics(Window& window, const std::string& device)
        : screen(window, device), view(screen.device(), screen.deviceName(), screen.software(), Window::wake) {}

    Screen screen;
    SceneView view;
    Clock::time_point made = Clock::now();
};

class Application {
public:
    explicit Application(const EditorOptions& options);
    void run();

private:
    float interfaceScale(ivec2 size) const;
    void step();
    bool runInterface(ivec2 size, float seconds);
    void drawFrame(ivec2 size);
    void recover(const std::exception& failure);

    std::string device_;
    Window window_;
    Gui gui_;
    Editor editor_;
    Interface interface_;
    std::optional<Graphics> graphics_;
    bool recovered_ = false;
    Clock::time_point updatedAt_ = Clock::now();
    Clock::time_point framedAt_ = Clock::now();
    float nextFrame_ = 0;  ///< Seconds after `framedAt_` at which a frame is due, whatever happens.
};

Application::Application(const EditorOptions& options)
    : device_(options.device),
      window_(options.size),
      gui_(window_),
      editor_(Window::wake, stateFolder()),
      interface_(editor_) {
    editor_.settings.look = options.look;
    editor_.settings.msaa = options.msaa;
    editor_.settings.exposure = options.exposure;
    OpenRequest request = options.scene.empty() ? demoRequest(demos.front()) : OpenRequest{.scene = options.scene};
    request.level = options.level;
    request.view = [options](Level& level) { return chooseCamera(level, options.camera, options.from, options.to); };
    start(editor_, std::move(request));
    applyTheme(interfaceScale(window_.size()));
    graphics_.emplace(window_, device_);
}

void Application::run() {
    while (!editor_.closed) {
        try {
            step();
        } catch (const std::exception& failure) {
            recover(failure);
        }
    }
    if (editor_.fatal) throw Error(*editor_.fatal);
}

float Application::interfaceScale(ivec2 size) const {
    const vec2 room = vec2(size) / smallestLayout;
    const float scale = std::min({window_.naturalScale() * editor_.settings.interfaceZoom, room.x, room.y});
    return glm::max(std::floor(16 * scale), 10.0f) / 16;
}

void Application::step() {
    const bool minimised = glm::min(window_.size().x, window_.size().y) == 0;
    window_.wait(minimised ? FileWatch::period : glm::min(nextFrame_ - secondsSince(framedAt_), FileWatch::period));
    // After a sleep, a glide or an animation starts from where it is.
    const float seconds =
        glm::min(secondsSince(std::exchange(updatedAt_, Clock::now())), nextFrame_ > 0 ? 0.02f : 1.0f);
    const bool changed = editor_.update(seconds);
    const ivec2 size = window_.size();
    if (glm::min(size.x, size.y) == 0) {
        while (window_.hasInput()) {
            if (window_.takeInput().closeRequested) quit(editor_);
        }
        return;
    }
    const bool input = window_.hasInput();
    if (!input && !changed && secondsSince(framedAt_) < nextFrame_ && !(editor_.cubes && editor_.cubes->wanted()))
        return;
    drawFrame(size);
    if (input) nextFrame_ = glm::min(nextFrame_, lingerSeconds);
}

/// Runs it once for each event, which is cheap, then twice more, as panels size themselves a frame late. Returns
/// whether a button or a flight key is down.
bool Application::runInterface(ivec2 size, float seconds) {
    Input input;
    for (int idle = 0; idle < 2 && !editor_.closed;) {
        idle += window_.hasInput() ? 0 : 1;
        input = window_.takeInput();
        gui_.beginFrame(input, size);
        interface_.frame(input, std::exchange(seconds, 0), graphics_->view.report(), idle == 2);
        ImGui::Render();
    }
    return input.buttons != std::array<bool, 3>{} || interface_.flying();
}

void Application::drawFrame(ivec2 size) {
    Screen& screen = graphics_->screen;
    SceneView& view = graphics_->view;
    if (interfaceScale(size) != px(1)) {
        applyTheme(interfaceScale(size));
        screen.reloadFonts();
    }

    const bool handsOn = runInterface(size, secondsSince(std::exchange(framedAt_, Clock::now())));
    if (editor_.closed) return;
    // Before the slow part of the frame, so that the title never runs ahead of the copy.
    if (editor_.open && !editor_.history().previewing()) editor_.keepUnsavedWork();
    window_.setTitle(editor_.title());

    const PanelState& panels = interface_.panels();
    const auto status = [&] { return std::tuple(view.report().preparing, view.report().baking, view.report().size); };
    const auto shown = status();
    view.refresh(editor_, handsOn, panels.cube);
    if (status() != shown) runInterface(size, 0);
    std::vector<Layer> layers;
    if (view.picture().image != nullptr) layers.push_back({view.picture(), ivec2(0), size});
    if (panels.cube && view.cube().image != nullptr) {
        layers.push_back({view.cube(), panels.cubeCorner, panels.cubeCorner + panels.cube->faceSize * ivec2(4, 3)});
    }
    const bool presented = screen.present(layers, size);

    nextFrame_ =
        editor_.task.busy() || view.report().preparing ? glm::min(view.nextWork(), progressSeconds) : view.nextWork();
    if (!presented || interface_.flying() || editor_.rig.gliding() || interfaceScale(size) != px(1)) nextFrame_ = 0;
}

// A device that was lost usually comes back, as after a driver's reset. A second failure soon after is final.
void Application::recover(const std::exception& failure) {
    if (editor_.open) editor_.history().commit();
    editor_.keepUnsavedWork();
    const std::string message = gpu::explain(failure);
    const auto giveUp = [&] {
        fail("{}{}", message, editor_.unsaved() ? "; your unsaved edits will be offered at the next start" : "");
    };
    if (std::exchange(recovered_, true) && secondsSince(graphics_->made) < 30) giveUp();
    ImGui::EndFrame();
    try {
        graphics_.emplace(window_, device_);
    } catch (const std::exception&) {
        giveUp();
    }
    editor_.notices.resolve("Cannot draw");
    editor_.notices.warn("The graphics device failed, and was started again. Your edits are kept.");
    nextFrame_ = 0;
}

}  // namespace

void runEditor(const EditorOptions& options) {
    Application(options).run();
}

}  // namespace mirrorbox
