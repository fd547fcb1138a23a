// Probes as glTF nodes. A node's transform carries the cube from -1 to 1 onto the box, and its `extras` hold the rest,
// in a form that Blender keeps as custom properties. One more node holds the document's settings.
#pragma once

#include "engine/probes/document.h"

namespace mirrorbox {

inline constexpr const char* probeExtrasKey = "mirrorbox_probe";
inline constexpr const char* settingsExtrasKey = "mirrorbox_settings";

/// A JSON object: the probe as in a probe file, but without its box, and with `capture` in the node's space.
std::string probeExtras(const Probe& probe);

/// The text of a probe file with no probes, as it would stand beside `sceneFile`.
std::string settingsExtras(ProbeDocument document, const Path& sceneFile);

/// Nothing if the scene has no such nodes. Throws Error, naming `sceneFile`, if one is wrong.
std::optional<ProbeDocument> readProbeNodes(const Scene& scene, const Path& sceneFile,
                                            std::vector<std::string>& warnings);

}  // namespace mirrorbox
