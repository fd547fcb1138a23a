#pragma once

#include <string>

#include "app/editor/handles.h"
#include "app/editor/snap.h"

namespace mirrorbox {

/// One drag of a handle. Each result is worked out from the start, so that no error builds up.
class Drag {
public:
    /// `probes` are the selected ones in world space, and the last is the one with the handle.
    Drag(Tool tool, Handle handle, std::vector<Probe> probes, const Viewport& viewport, vec2 pixel);

    /// The probes once the pointer is at `pixel`. A face moves on the last alone; the other tools move them all.
    const std::vector<Probe>& moveTo(vec2 pixel, const Snapping& snapping);

    const Handle& handle() const { return handle_; }
    /// Names the step in the Edit menu.
    std::string label() const;
    /// The value being set, to show beside the pointer.
    const std::string& readout() const { return readout_; }

private:
    std::optional<float> travel(vec2 pixel) const;
    std::optional<vec3> onPlane(vec2 pixel) const;
    std::optional<vec3> shift(vec2 pixel) const;
    std::optional<float> turn(vec2 pixel) const;
    float snapFaces(const Probe& probe, std::initializer_list<Face> faces, const Snapping& snapping);

    void resize(float distance, const Snapping& snapping);
    void setMargin(float distance, const Snapping& snapping);
    void move(vec3 offset, const Snapping& snapping);
    void rotate(float angle, const Snapping& snapping);

    Tool tool_;
    Handle handle_;
    Viewport viewport_;
    vec2 startPixel_;
    std::vector<Probe> start_;
    std::vector<Probe> probes_;
    std::string readout_;
    bool onSurface_ = false;
};

/// A length in glTF's metres, with as many decimals as matter.
std::string lengthText(float length);

}  // namespace mirrorbox
