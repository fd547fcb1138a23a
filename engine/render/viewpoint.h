#pragma once

#include "engine/render/interface.h"
#include "engine/scene/camera.h"

namespace mirrorbox {

/// Where one image is drawn from: the camera, a face of a cube, or a light.
struct Viewpoint {
    mat4 clipFromOffset{1};  ///< From world axes with their origin at the eye.
    vec3 eye{0};
    vec3 forward{0, 0, -1};
    ivec2 size{1};
    float near = 0;
    bool orthographic = false;
    bool mirrored = false;  ///< As a cube's faces are.

    glsl::ViewConstants constants() const;
};

Viewpoint cameraViewpoint(const Camera& camera, ivec2 size);

/// For culling: the part of `whole` that shows in those rows. An orthographic one stays whole, as culling takes its
/// eye to be its middle.
Viewpoint bandOf(Viewpoint whole, int first, int end);

/// With a `border`, the 90 degrees end that many pixels in from each edge.
Viewpoint cubeFaceViewpoint(vec3 eye, int face, int size, float near, int border = 0);

}  // namespace mirrorbox
