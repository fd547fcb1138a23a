#pragma once

#include "engine/core/files.h"
#include "engine/core/progress.h"
#include "engine/scene/scene.h"

namespace mirrorbox {

/// Loads a .gltf or .glb file. Throws Error, naming the file and the cause, if it is broken or past a limit.
Scene loadGltf(const Path& file, Progress* progress = nullptr);

}  // namespace mirrorbox
