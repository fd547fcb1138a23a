// The probe file, NAME.probes.json. Each function throws Error, naming the file and the cause.
#pragma once

#include "engine/probes/document.h"

namespace mirrorbox {

/// NAME.probes.json for NAME.glb or NAME.gltf.
Path probeFileFor(const Path& sceneFile);

/// `file` names the text in messages, and `sky.file` is relative to it. `warnings` gains a line for each key that
/// looks misspelt.
ProbeDocument parseProbeFile(std::string_view text, const Path& file, std::vector<std::string>* warnings = nullptr);

/// What to store in `file`. Parsing it gives the same document.
std::string probeFileText(const ProbeDocument& document, const Path& file);

/// One entry of its `probes`.
std::string probeText(const Probe& probe);

ProbeDocument loadProbeFile(const Path& file, std::vector<std::string>* warnings = nullptr);

/// Replaces the file in one step. Refuses a document that would not load again.
void saveProbeFile(const Path& file, const ProbeDocument& document);

}  // namespace mirrorbox
