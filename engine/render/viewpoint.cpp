#include "engine/render/viewpoint.h"

#include "engine/probes/library.h"

namespace mirrorbox {

glsl::ViewConstants Viewpoint::constants() const {
    const float yScale = glm::length(vec3(glm::transpose(clipFromOffset)[1]));
    return {.clipFromOffset = clipFromOffset,
            .eye = eye,
            .pixelSize = 2 / (yScale * static_cast<float>(size.y)),
            .forward = forward,
            .orthographic = orthographic ? 1 : 0};
}

Viewpoint cameraViewpoint(const Camera& camera, ivec2 size) {
    const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    return {.clipFromOffset = camera.clipFromView(aspect) * glm::mat4_cast(glm::conjugate(camera.rotation)),
            .eye = camera.position,
            .forward = camera.forward(),
            .size = size,
            .near = camera.near,
            .orthographic = camera.orthographic()};
}

Viewpoint bandOf(Viewpoint whole, int first, int end) {
    if (whole.orthographic) return whole;
    const auto rows = static_cast<float>(end - first);
    mat4 crop(1);
    crop[1][1] = static_cast<float>(whole.size.y) / rows;
    crop[3][1] = static_cast<float>(whole.size.y - first - end) / rows;
    whole.clipFromOffset = crop * whole.clipFromOffset;
    whole.size.y = end - first;
    return whole;
}

Viewpoint cubeFaceViewpoint(vec3 eye, int face, int size, float near, int border) {
    glsl::Library cube;
    const float zoom = static_cast<float>(size - 2 * border) / static_cast<float>(size);
    const vec3 forward = cube.outOfFace(face, {0, 0, 1});
    const mat4 rows(vec4(cube.outOfFace(face, {zoom, 0, 0}), 0), vec4(cube.outOfFace(face, {0, zoom, 0}), 0),
                    vec4(0, 0, 0, near), vec4(forward, 0));
    return {.clipFromOffset = glm::transpose(rows),
            .eye = eye,
            .forward = forward,
            .size = ivec2(size),
            .near = near,
            .mirrored = true};
}

}  // namespace mirrorbox
