// The editor's entry point.
#pragma once

#include <optional>
#include <string>

#include "engine/probes/level.h"
#include "engine/render/frame.h"

namespace mirrorbox {

struct EditorOptions {
    Path scene;  ///< Empty for the demo.
    LevelOptions level;
    Look look;
    int msaa = 4;
    std::string device;         ///< Part of a device's name; empty for the most capable.
    std::optional<ivec2> size;  ///< Of the window; if unset, it suits the monitor.
    std::string camera;         ///< The name of a camera or of its node.
    std::optional<vec3> from;   ///< With `to`, the first view.
    std::optional<vec3> to;
    float exposure = 0;  ///< Stops.
};

/// Whether a window can be opened.
bool displayAvailable();

/// Returns when the user closes the window. Throws Error if there is no window or device, or if the scene named in
/// `options` cannot be opened.
void runEditor(const EditorOptions& options);

}  // namespace mirrorbox
