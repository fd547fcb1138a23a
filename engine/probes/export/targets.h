// One writer for each export target.
#pragma once

#include <functional>

#include "engine/probes/level.h"

namespace mirrorbox {

struct Exported {
    std::string bytes;
    std::vector<std::string> notes;  ///< What the target cannot express.

    /// Adds `note`, with the names of the probes that it concerns, if there are any.
    void noteFor(const std::vector<Probe>& probes, const std::function<bool(const Probe&)>& concerns,
                 std::string_view note);
};

// `probes` are the level's, in world space at rest.
Exported godotScene(const Level& level, const std::vector<Probe>& probes);
Exported blenderScript(const Level& level, const std::vector<Probe>& probes);
/// Self-contained; binary if `output` ends in .glb.
Exported gltfWithProbes(const Level& level, const Path& output);

/// Notes on the settings that only a probe file or a glTF copy holds.
void noteLostSettings(const ProbeDocument& document, Exported& exported);

}  // namespace mirrorbox
