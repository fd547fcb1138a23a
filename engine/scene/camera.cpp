#include "engine/scene/camera.h"

#include <cmath>

namespace mirrorbox {

mat4 Camera::clipFromView(float aspect) const {
    const float scale = 1 / (orthographic() ? halfHeight : std::tan(yfov / 2));
    mat4 clip(0);
    clip[0][0] = scale / aspect;
    clip[1][1] = -scale;
    if (orthographic()) {
        const float end = std::isfinite(far) ? far : near + 1000 * halfHeight;  // Linear depth needs an end.
        clip[2][2] = 1 / (end - near);
        clip[3][2] = end / (end - near);
        clip[3][3] = 1;
    } else {
        clip[2][3] = -1;
        clip[3][2] = near;
    }
    return clip;
}

Ray Camera::rayThrough(vec2 uv, float aspect) const {
    const vec2 onImage = (2.0f * uv - 1.0f) * vec2(aspect, -1);
    if (orthographic()) return {position + rotation * vec3(onImage * halfHeight, 0), forward()};
    return {position, glm::normalize(rotation * vec3(onImage * std::tan(yfov / 2), -1))};
}

Camera lookAt(vec3 from, vec3 to, float near) {
    const vec3 back = directionOr(from - to, vec3(0, 0, 1));
    const vec3 right = directionOr(vec3(back.z, 0, -back.x), vec3(1, 0, 0));
    return {.position = from, .rotation = glm::quat_cast(mat3(right, glm::cross(back, right), back)), .near = near};
}

}  // namespace mirrorbox
