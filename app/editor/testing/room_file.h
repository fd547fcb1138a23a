#pragma once

#include "engine/core/files.h"
#include "engine/core/math.h"

namespace mirrorbox {

/// Writes a .gltf file, and its .bin, of one sealed room that stands on the origin. Its floor is a mirror, and each
/// other side is unlit and has its own colour. A node named "crate" rises by 1 in each second of a two-second
/// animation, if `animated`.
void writeRoom(const Path& file, vec3 size = {8, 3, 6}, bool animated = false);

}  // namespace mirrorbox
