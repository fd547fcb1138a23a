#include "engine/scene/shapes.h"

#include <cmath>

namespace mirrorbox {
namespace {

template <typename T>
void extend(std::vector<T>& values, const std::vector<T>& more) {
    values.insert(values.end(), more.begin(), more.end());
}

}  // namespace

Mesh quadMesh(vec3 center, vec3 halfU, vec3 halfV) {
    Mesh mesh;
    mesh.positions = {center - halfU - halfV, center + halfU - halfV, center + halfU + halfV, center - halfU + halfV};
    mesh.normals.assign(4, directionOr(glm::cross(halfU, halfV), vec3(0, 1, 0)));
    mesh.uvs[0] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    mesh.indices = {0, 1, 2, 0, 2, 3};
    updateBounds(mesh);
    return mesh;
}

Mesh boxFaceMesh(vec3 center, vec3 size, int face, bool inward) {
    vec3 outward(0);
    outward[face / 2] = face % 2 == 0 ? 1 : -1;
    const vec3 up = face / 2 == 1 ? vec3(0, 0, -1) : vec3(0, 1, 0);
    const vec3 right = glm::cross(up, inward ? -outward : outward);
    const vec3 half = size / 2.0f;
    return quadMesh(center + outward * half, right * half, up * half);
}

Mesh boxMesh(vec3 center, vec3 size) {
    Mesh mesh;
    for (int face = 0; face < 6; ++face) append(mesh, boxFaceMesh(center, size, face, false));
    return mesh;
}

Mesh sphereMesh(float radius, int segments) {
    const auto columns = static_cast<uint32_t>(glm::max(segments, 4));
    const uint32_t rows = columns / 2;
    Mesh mesh;
    for (uint32_t row = 0; row <= rows; ++row) {
        for (uint32_t column = 0; column <= columns; ++column) {
            const vec2 uv = vec2(column, row) / vec2(columns, rows);
            const float around = 2 * pi * glm::fract(uv.x);  // Exactly closed at the seam, and at the poles below.
            const float ring = row == rows ? 0 : std::sin(pi * uv.y);
            const vec3 normal(ring * std::sin(around), std::cos(pi * uv.y), ring * std::cos(around));
            mesh.positions.push_back(radius * normal);
            mesh.normals.push_back(normal);
            mesh.uvs[0].push_back(uv);
            if (row == rows || column == columns) continue;
            const uint32_t above = row * (columns + 1) + column;
            const uint32_t below = above + columns + 1;
            if (row + 1 < rows) extend(mesh.indices, {above, below, below + 1});
            if (row > 0) extend(mesh.indices, {above, below + 1, above + 1});
        }
    }
    updateBounds(mesh);
    return mesh;
}

void append(Mesh& mesh, const Mesh& part) {
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (const uint32_t index : part.indices) mesh.indices.push_back(first + index);
    extend(mesh.positions, part.positions);
    extend(mesh.normals, part.normals);
    extend(mesh.tangents, part.tangents);
    extend(mesh.uvs[0], part.uvs[0]);
    extend(mesh.uvs[1], part.uvs[1]);
    extend(mesh.colors, part.colors);
    mesh.bounds.add(part.bounds);
}

Mesh transformed(Mesh mesh, const mat4& matrix) {
    const mat3 forNormals = normalTransform(matrix);
    const bool mirrors = glm::determinant(mat3(matrix)) < 0;
    for (vec3& position : mesh.positions) position = transformPoint(matrix, position);
    for (vec3& normal : mesh.normals) normal = directionOr(forNormals * normal, normal);
    for (vec4& tangent : mesh.tangents) {
        tangent = vec4(directionOr(mat3(matrix) * vec3(tangent), vec3(tangent)), mirrors ? -tangent.w : tangent.w);
    }
    for (size_t i = 0; mirrors && i < mesh.indices.size(); i += 3) std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
    updateBounds(mesh);
    return mesh;
}

void updateBounds(Mesh& mesh) {
    mesh.bounds = {};
    for (const vec3 position : mesh.positions) mesh.bounds.add(position);
}

}  // namespace mirrorbox
