#pragma once

#include "app/ui/panels.h"
#include "app/ui/window.h"

namespace mirrorbox {

/// Sends input to the editor, and lays out the panels and gizmos that show it.
class Interface {
public:
    explicit Interface(Editor& editor) : editor_(editor) {}

    /// Call it between ImGui's NewFrame and Render. A frame that will not be `shown` goes without its gizmos.
    void frame(const Input& input, float seconds, const RenderReport& report, bool shown);

    const PanelState& panels() const { return state_; }
    bool flying() const { return pointer_.flying(); }

private:
    void takeKeys(const Input& input);
    void takePointer(const Input& input, float seconds);
    void drawPanels(Ui& ui);

    Editor& editor_;
    Pointer pointer_;
    PanelState state_;
    bool steered_ = false;
    const OpenScene* scene_ = nullptr;  ///< The one that the pointer is working on.
};

}  // namespace mirrorbox
