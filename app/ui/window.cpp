#include "app/ui/window.h"

#include <GLFW/glfw3.h>

#include <map>

#include "app/editor/actions.h"
#include "app/ui/editor_window.h"
#include "engine/core/error.h"

namespace mirrorbox {
namespace {

[[noreturn]] void failToOpen() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = cause != nullptr ? cause : "no display";
    glfwTerminate();
    fail("cannot open a window: {}", message);
}

ivec2 monitorArea() {
    ivec2 area(1600, 900);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &area.x, &area.y);
    return area;
}

/// Letters go by the keyboard's layout, so that Ctrl+Z is the key marked Z. Digits go by place, as some layouts
/// need Shift for them.
std::string keyName(const KeyEvent& event) {
    static const std::map<int, const char*> named{{GLFW_KEY_ESCAPE, "Esc"},
                                                  {GLFW_KEY_ENTER, "Enter"},
                                                  {GLFW_KEY_KP_ENTER, "Enter"},
                                                  {GLFW_KEY_TAB, "Tab"},
                                                  {GLFW_KEY_SPACE, "Space"},
                                                  {GLFW_KEY_DELETE, "Delete"},
                                                  {GLFW_KEY_BACKSPACE, "Backspace"},
                                                  {GLFW_KEY_HOME, "Home"},
                                                  {GLFW_KEY_KP_ADD, "="}};
    const int key = event.key;
    if (named.contains(key)) return named.at(key);
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return {static_cast<char>(key)};
    const char* printed = key == GLFW_KEY_UNKNOWN ? nullptr : glfwGetKeyName(key, event.scancode);
    if (printed != nullptr && printed[0] != 0 && printed[1] == 0) {
        return {printed[0] == '+' ? '=' : static_cast<char>(std::toupper(printed[0]))};
    }
    return key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? std::string{static_cast<char>(key)} : "";
}

}  // namespace

bool displayAvailable() {
    if (glfwInit() == GLFW_FALSE) return false;
    glfwTerminate();
    return true;
}

Window::Window(std::optional<ivec2> size) {
    if (glfwInit() == GLFW_FALSE) failToOpen();
    const ivec2 area = monitorArea();
    const ivec2 chosen = size.value_or(glm::min(area, glm::max(ivec2(1280, 720), area * 5 / 6)));
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Mirrorbox");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "mirrorbox");
    window_ = glfwCreateWindow(chosen.x, chosen.y, "Mirrorbox", nullptr, nullptr);
    if (window_ == nullptr) failToOpen();
    glfwSetWindowUserPointer(window_, this);
    listen();
    push(window_, {});
}

Window::~Window() {
    glfwTerminate();
}

void Window::push(GLFWwindow* window, Event event) {
    std::deque<Event>& events = static_cast<Window*>(glfwGetWindowUserPointer(window))->events_;
    const bool repeats = !events.empty() && events.back().kind == event.kind;
    if (repeats && event.kind == Event::Kind::wheel) {
        events.back().amount += event.amount;
    } else if (repeats && (event.kind == Event::Kind::move || event.kind == Event::Kind::redraw)) {
        events.back() = std::move(event);
    } else {
        events.push_back(std::move(event));
    }
}

void Window::listen() {
    using Kind = Event::Kind;
    static constexpr auto moveTo = [](GLFWwindow* window, double x, double y) {
        ivec2 points;
        ivec2 pixels;
        glfwGetWindowSize(window, &points.x, &points.y);
        glfwGetFramebufferSize(window, &pixels.x, &pixels.y);
        push(window, {Kind::move, vec2(x, y) * vec2(pixels) / vec2(glm::max(points, 1))});
    };
    glfwSetCursorPosCallback(window_, moveTo);
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
        if (entered == GLFW_FALSE) push(window, {Kind::leave});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        push(window, {Kind::wheel, vec2(x, y)});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int mods) {
        if (button < 3) push(window, {.kind = Kind::button, .key = {button, 0, action, mods}});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int mods) {
        push(window, {.kind = Kind::key, .key = {key, scancode, action, mods}});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
        push(window, {.kind = Kind::character, .key = {static_cast<int>(character)}});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        push(window, {.kind = Kind::drop, .files = {paths, paths + count}});
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { push(window, {Kind::close}); });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { push(window, {}); });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { push(window, {}); });
    glfwSetWindowIconifyCallback(window_, [](GLFWwindow* window, int) { push(window, {}); });

    // A pointer that is already over the window sends nothing until it moves.
    glm::dvec2 start;
    glfwGetCursorPos(window_, &start.x, &start.y);
    if (glfwGetWindowAttrib(window_, GLFW_HOVERED) == GLFW_TRUE) moveTo(window_, start.x, start.y);
}

void Window::wait(float seconds) {
    seconds > 0 && !hasInput() ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
}

void Window::wake() {
    glfwPostEmptyEvent();
}

void Window::takeKey(const KeyEvent& key, Input& input) {
    input.key = key;
    if (key.action == GLFW_RELEASE) {
        held_.erase(key.key);
        return;
    }
    held_.insert(key.key);
    input.repeated = key.action == GLFW_REPEAT;
    const std::string name = keyName(key);
    if (name == classicKey) classicKey_ = key.key;
    if (name.empty() || (key.mods & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return;
    input.chord = fmt::format("{}{}{}", (key.mods & GLFW_MOD_CONTROL) != 0 ? "Ctrl+" : "",
                              (key.mods & GLFW_MOD_SHIFT) != 0 && name != "=" ? "Shift+" : "", name);
}

Input Window::takeInput() {
    using Kind = Event::Kind;
    Input input;
    if (settling_ > 0) {
        --settling_;
    } else if (!events_.empty()) {
        Event event = std::move(events_.front());
        events_.pop_front();
        if (event.kind == Kind::move) pointer_ = event.amount;
        if (event.kind == Kind::leave && buttons_ == std::array<bool, 3>{}) pointer_.reset();
        if (event.kind == Kind::wheel) input.wheel = event.amount.y;
        if (event.kind == Kind::button) buttons_.at(event.key.key) = event.key.action == GLFW_PRESS;
        if (event.kind == Kind::key) takeKey(event.key, input);
        if (event.kind == Kind::character) input.character = event.key.key;
        input.dropped = std::move(event.files);
        input.closeRequested = event.kind == Kind::close;
        // ImGui takes two more frames to lay out a popup, or to move the caret.
        settling_ = event.kind == Kind::button || event.kind == Kind::key ? 2 : 0;
    }
    const auto held = [this](int key, int other = 0) { return held_.contains(key) || held_.contains(other); };
    input.pointer = pointer_;
    input.buttons = buttons_;
    input.shift = held(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
    input.control = held(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL);
    if (input.control) {
        // Letting go of Ctrl first must not turn Ctrl+S into a step backwards.
        std::erase_if(held_, [](int key) { return key >= GLFW_KEY_A && key <= GLFW_KEY_Z; });
    }
    input.classicHeld = classicKey_ >= 0 && held(classicKey_);
    input.flight = vec3(held(GLFW_KEY_D, GLFW_KEY_RIGHT), held(GLFW_KEY_E), held(GLFW_KEY_W, GLFW_KEY_UP)) -
                   vec3(held(GLFW_KEY_A, GLFW_KEY_LEFT), held(GLFW_KEY_Q), held(GLFW_KEY_S, GLFW_KEY_DOWN));
    return input;
}

ivec2 Window::size() const {
    ivec2 pixels(0);
    if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_FALSE)
        glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
    return pixels;
}

float Window::naturalScale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    // Many X desktops report no scale at all, even on a dense monitor.
    const int rows = size().y;
    return glm::max(scale, rows >= 1700 ? 2.0f : rows >= 1150 ? 1.5f : 1.0f);
}

void Window::setTitle(const std::string& title) {
    if (title != title_) glfwSetWindowTitle(window_, title.c_str());
    title_ = title;
}

}  // namespace mirrorbox
