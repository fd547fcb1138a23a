// The probes, written for another tool.
#pragma once

#include <array>

#include "engine/probes/level.h"

namespace mirrorbox {

enum class ExportTarget { godot, blender, gltf };
inline constexpr std::array exportTargetNames{"godot", "blender", "gltf"};
inline constexpr std::array exportTargetExtensions{".tscn", ".py", ".glb"};

/// Writes `level.document`'s probes as a Godot 4 scene, a Blender script, or a copy of the level's glTF with probe
/// nodes. Returns a sentence for each thing that the target cannot express. Throws Error.
std::vector<std::string> exportProbes(const Level& level, ExportTarget target, const Path& output);

}  // namespace mirrorbox
