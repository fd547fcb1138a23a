#pragma once

#include <functional>

#include "engine/core/files.h"
#include "engine/core/progress.h"
#include "engine/scene/scene.h"

namespace mirrorbox {

/// Loads a .gltf or .glb file. Throws Error, naming the file and the cause, if it is broken or past a limit.
Scene loadGltf(const Path& file, Progress* progress = nullptr);

/// Gives the bytes that a buffer's or an image's URI stands for, or throws Error. It is called from many threads.
using UriReader = std::function<std::string(std::string_view uri)>;

/// Loads the contents of a .gltf or .glb file. Its errors and warnings name no file.
Scene parseGltf(std::string bytes, const UriReader& read, Progress* progress = nullptr);

}  // namespace mirrorbox
