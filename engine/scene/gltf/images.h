#pragma once

#include "engine/scene/gltf/source.h"

namespace mirrorbox::gltf {

/// Decodes, in parallel, the images that the materials use into `scene.images`, and renumbers the maps to match. One
/// that is missing or undecodable is left out with a warning. Throws Error for images past a limit.
void loadImages(const Source& source, const UriReader& read, Scene& scene, Progress* progress);

}  // namespace mirrorbox::gltf
