// Baked cubes as files for an engine.
#pragma once

#include <array>
#include <functional>

#include "engine/probes/baked_probe.h"
#include "engine/probes/level.h"

namespace mirrorbox {

enum class BakeFormat { ktx2, hdr, exr };
inline constexpr std::array bakeFormatNames{"ktx2", "hdr", "exr"};

/// Writes the cube of each of `level.document`'s probes, then manifest.json, into `folder`, which is made if need be.
/// `readProbe` is called with each index in turn, on this thread. Returns the manifest's path. Throws Error.
Path writeBakedProbes(const Level& level, BakeFormat format, const Path& folder,
                      const std::function<BakedProbe(int)>& readProbe, Progress* progress = nullptr);

}  // namespace mirrorbox
