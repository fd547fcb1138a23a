// Vector types, and the axis-aligned box that every layer uses.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <limits>

namespace mirrorbox {

using glm::ivec2;
using glm::ivec3;
using glm::mat3;
using glm::mat4;
using glm::quat;
using glm::uvec2;
using glm::uvec4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float pi = 3.14159265358979f;
inline const quat noRotation{1, 0, 0, 0};

inline vec3 transformPoint(const mat4& matrix, vec3 point) {
    return vec3(matrix * vec4(point, 1));
}

inline float largest(vec3 v) {
    return glm::max(v.x, glm::max(v.y, v.z));
}

inline float smallest(vec3 v) {
    return glm::min(v.x, glm::min(v.y, v.z));
}

/// Rec. 709 luminance of a linear colour.
inline float luminance(vec3 color) {
    return glm::dot(color, vec3(0.2126f, 0.7152f, 0.0722f));
}

inline float linearFromSrgb(float value) {
    return value <= 0.04045f ? value / 12.92f : glm::pow((value + 0.055f) / 1.055f, 2.4f);
}

/// `v` at unit length, or `fallback` if it has no direction.
inline vec3 directionOr(vec3 v, vec3 fallback) {
    const float scale = largest(glm::abs(v));  // Dividing first keeps the squares from overflowing or vanishing.
    const vec3 unit = glm::normalize(v / scale);
    return glm::dot(unit, unit) > 0.5f ? unit : fallback;
}

/// Some unit vector at right angles to a unit vector.
inline vec3 perpendicularTo(vec3 v) {
    return glm::normalize(glm::abs(v.y) < 0.9f ? vec3(v.z, 0, -v.x) : vec3(v.y, -v.x, 0));
}

/// Takes normals through `matrix`, up to their length. Unlike the inverse transpose, it allows a scale of zero.
inline mat3 normalTransform(const mat4& matrix) {
    const mat3 m(matrix);
    const mat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    return glm::determinant(m) < 0 ? -cofactors : cofactors;
}

struct Bounds {
    vec3 low{infinity};
    vec3 high{-infinity};

    bool empty() const { return low.x > high.x; }
    vec3 center() const { return (low + high) / 2.0f; }
    vec3 size() const { return high - low; }
    void add(vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    /// The bounds of this box after an affine transform.
    Bounds transformed(const mat4& matrix) const {
        if (empty()) return {};
        const vec3 middle = transformPoint(matrix, center());
        const vec3 half = mat3(glm::abs(matrix[0]), glm::abs(matrix[1]), glm::abs(matrix[2])) * (size() / 2.0f);
        return {middle - half, middle + half};
    }
    bool operator==(const Bounds&) const = default;
};

}  // namespace mirrorbox
