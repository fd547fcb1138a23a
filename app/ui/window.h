#pragma once

#include <array>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/core/files.h"
#include "engine/core/math.h"

struct GLFWwindow;

namespace mirrorbox {

struct KeyEvent {
    int key = 0;
    int scancode = 0;
    int action = 0;
    int mods = 0;
};

/// The input of one frame of the interface. Positions are in the framebuffer's pixels.
struct Input {
    std::optional<vec2> pointer;
    std::array<bool, 3> buttons{};
    float wheel = 0;
    bool shift = false;
    bool control = false;
    vec3 flight{0};  ///< From the keys that lie where a US keyboard has W A S D, Q and E.
    bool classicHeld = false;

    std::optional<KeyEvent> key;
    std::string chord;  ///< For a key that went down: "Ctrl+Z", by what is printed on it.
    bool repeated = false;
    unsigned character = 0;
    std::vector<Path> dropped;
    bool closeRequested = false;
};

/// The editor's window. Its events queue up and are handed out one at a time, so that no click or key is lost or
/// misplaced however slow a frame is.
class Window {
public:
    /// Throws Error if there is no display.
    explicit Window(std::optional<ivec2> size);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Sleeps until something happens, for `seconds` at most.
    void wait(float seconds);
    /// Ends a wait, from any thread.
    static void wake();
    bool hasInput() const { return !events_.empty() || settling_ > 0; }
    Input takeInput();

    GLFWwindow* handle() const { return window_; }
    /// In pixels. Zero while minimised.
    ivec2 size() const;
    /// How much larger than usual the interface should be on this monitor.
    float naturalScale() const;
    void setTitle(const std::string& title);

private:
    struct Event {
        enum class Kind { move, leave, wheel, button, key, character, drop, close, redraw };

        Kind kind = Kind::redraw;
        vec2 amount{0};
        KeyEvent key;  ///< For a button or a character, `key.key` is its number.
        std::vector<Path> files;
    };

    static void push(GLFWwindow* window, Event event);
    void listen();
    void takeKey(const KeyEvent& key, Input& input);

    GLFWwindow* window_ = nullptr;
    std::string title_;
    std::deque<Event> events_;
    int settling_ = 0;
    std::optional<vec2> pointer_;
    std::array<bool, 3> buttons_{};
    std::set<int> held_;
    int classicKey_ = -1;
};

}  // namespace mirrorbox
