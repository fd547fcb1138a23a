#include "engine/scene/transform.h"

namespace mirrorbox {

mat4 Transform::matrix() const {
    const mat3 axes = glm::mat3_cast(rotation);
    return {vec4(axes[0] * scale.x, 0), vec4(axes[1] * scale.y, 0), vec4(axes[2] * scale.z, 0), vec4(translation, 1)};
}

Transform decompose(const mat4& matrix) {
    const mat3 m(matrix);
    const vec3 z = directionOr(m[2], directionOr(glm::cross(m[0], m[1]), vec3(0, 0, 1)));
    const vec3 x = directionOr(glm::cross(m[1], z), perpendicularTo(z));
    const vec3 y = glm::cross(z, x);
    return {vec3(matrix[3]), glm::normalize(glm::quat_cast(mat3(x, y, z))),
            vec3(glm::dot(m[0], x), glm::dot(m[1], y), glm::dot(m[2], z))};
}

quat rotationOf(vec4 xyzw) {
    return glm::normalize(quat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

mat4 placed(vec3 position, float degrees) {
    return Transform{position, glm::angleAxis(glm::radians(degrees), vec3(0, 1, 0))}.matrix();
}

}  // namespace mirrorbox
