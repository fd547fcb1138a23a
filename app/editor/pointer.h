#pragma once

#include "app/editor/drag.h"
#include "app/editor/editor.h"
#include "app/editor/markers.h"

namespace mirrorbox {

/// The mouse and the held keys at one moment.
struct PointerInput {
    enum Button { left, right, middle };

    vec2 pixel{0};
    bool overPicture = true;
    std::array<bool, 3> down{};
    bool doubleClick = false;
    float wheel = 0;
    bool shift = false;
    bool control = false;
    vec3 flight{0};  ///< Right, up and forwards, each from -1 to 1.
};

/// Turns the pointer's work on the picture into selections, drags and camera moves. Needs an open scene.
class Pointer {
public:
    void handle(Editor& editor, const PointerInput& input, float seconds);
    /// Puts back what the drag in progress has changed.
    void cancelDrag(Editor& editor);
    /// Finds the handles and markers, and what is under the pointer. Call it after any change, before drawing them.
    void layOut(Editor& editor);

    const std::optional<Drag>& drag() const { return drag_; }
    bool flying() const { return flying_; }
    const std::vector<Handle>& handles() const { return handles_; }
    const std::vector<Marker>& markers() const { return markers_; }
    /// The handle that is being dragged, or else is under the pointer.
    const std::optional<Handle>& hotHandle() const { return hotHandle_; }
    int hotProbe() const { return hotProbe_; }
    /// The instance that the Exclude tool points at, or -1.
    int hotInstance() const { return hotInstance_; }

private:
    enum class Gesture { none, click, drag, orbit, look, pan, cancelled };

    void press(Editor& editor, const PointerInput& input, int button);
    void move(Editor& editor, const PointerInput& input);
    void release(Editor& editor, const PointerInput& input);
    void beginDrag(Editor& editor);
    void click(Editor& editor, const PointerInput& input) const;
    void scroll(Editor& editor, const PointerInput& input) const;
    void fly(Editor& editor, const PointerInput& input, float seconds);

    PointerInput last_;
    Gesture gesture_ = Gesture::none;
    int button_ = 0;
    vec2 pressedAt_{0};
    bool doubleClick_ = false;
    vec3 pivot_{0};
    bool flying_ = false;
    float flightScale_ = 1;

    std::optional<Drag> drag_;
    ProbeDocument beforeDrag_;
    std::vector<Probe> dragged_;

    std::vector<Handle> handles_;
    std::vector<Marker> markers_;
    std::optional<Handle> hotHandle_;
    int hotProbe_ = -1;
    int hotInstance_ = -1;
};

/// Whether the boxes of unselected probes are drawn, and so can be clicked.
bool showsAllBoxes(const Editor& editor);

}  // namespace mirrorbox
