#pragma once

#include "engine/scene/scene.h"

namespace mirrorbox::demos {

/// A scene as a GLB file with JPEG textures. It writes the features that the demos use, which are not all of Scene's.
std::string encodeGlb(const Scene& scene);

}  // namespace mirrorbox::demos
