#include "engine/scene/mesh_frames.h"

#include <algorithm>
#include <cmath>

namespace mirrorbox {
namespace {

vec3 faceNormal(const Mesh& mesh, size_t firstCorner) {
    const uint32_t* corner = &mesh.indices[firstCorner];
    const vec3 origin = mesh.positions[corner[0]];
    return directionOr(glm::cross(mesh.positions[corner[1]] - origin, mesh.positions[corner[2]] - origin),
                       vec3(0, 1, 0));
}

uint32_t duplicateVertex(Mesh& mesh, uint32_t vertex) {
    const auto duplicate = [&](auto& values) {
        if (!values.empty()) values.push_back(values[vertex]);
    };
    duplicate(mesh.positions);
    duplicate(mesh.normals);
    duplicate(mesh.tangents);
    duplicate(mesh.uvs[0]);
    duplicate(mesh.uvs[1]);
    duplicate(mesh.colors);
    return static_cast<uint32_t>(mesh.positions.size() - 1);
}

/// Adds one triangle's +u direction to the tangents of its corners, weighted by their angles as in MikkTSpace.
/// `mirrored` holds, for each vertex, its copy of the other handedness, or 0.
void addTriangleTangent(Mesh& mesh, int uvSet, size_t firstCorner, std::vector<uint32_t>& mirrored) {
    std::array<vec3, 3> p{};
    std::array<vec2, 3> uv{};
    for (size_t i = 0; i < 3; ++i) {
        p[i] = mesh.positions[mesh.indices[firstCorner + i]];
        uv[i] = mesh.uvs[uvSet][mesh.indices[firstCorner + i]];
    }
    const vec2 a = uv[1] - uv[0];
    const vec2 b = uv[2] - uv[0];
    const float area = a.x * b.y - a.y * b.x;
    if (area == 0) return;
    const vec3 alongU = ((p[1] - p[0]) * b.y - (p[2] - p[0]) * a.y) / area;
    const vec3 alongV = ((p[2] - p[0]) * a.x - (p[1] - p[0]) * b.x) / area;

    for (size_t i = 0; i < 3; ++i) {
        uint32_t& vertex = mesh.indices[firstCorner + i];
        const vec3 normal = mesh.normals[vertex];
        const float sign = glm::dot(glm::cross(normal, alongU), alongV) > 0 ? -1 : 1;
        if (mesh.tangents[vertex].w == -sign) {
            if (mirrored[vertex] == 0) {
                mirrored[vertex] = duplicateVertex(mesh, vertex);
                mesh.tangents.back() = vec4(0);
            }
            vertex = mirrored[vertex];
        }
        const float cosine =
            glm::dot(directionOr(p[(i + 1) % 3] - p[i], vec3(0)), directionOr(p[(i + 2) % 3] - p[i], vec3(0)));
        const vec3 inPlane = directionOr(alongU - normal * glm::dot(normal, alongU), vec3(0));
        mesh.tangents[vertex] =
            vec4(vec3(mesh.tangents[vertex]) + inPlane * std::acos(glm::clamp(cosine, -1.0f, 1.0f)), sign);
    }
}

}  // namespace

void generateFlatNormals(Mesh& mesh) {
    mesh.tangents.clear();
    mesh.normals.assign(mesh.positions.size(), vec3(0));
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const vec3 normal = faceNormal(mesh, first);
        for (size_t corner = first; corner < first + 3; ++corner) {
            uint32_t& vertex = mesh.indices[corner];
            const vec3 taken = mesh.normals[vertex];
            if (glm::dot(taken, normal) > 0.999999f) continue;  // Triangles in one plane go on sharing.
            if (taken != vec3(0)) vertex = duplicateVertex(mesh, vertex);
            mesh.normals[vertex] = normal;
        }
    }
    std::replace(mesh.normals.begin(), mesh.normals.end(), vec3(0), vec3(0, 1, 0));
}

void repairNormals(Mesh& mesh) {
    bool anyMissing = false;
    for (vec3& normal : mesh.normals) {
        normal = directionOr(normal, vec3(0));
        anyMissing |= normal == vec3(0);
    }
    if (!anyMissing) return;
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        vec3& normal = mesh.normals[mesh.indices[corner]];
        if (normal == vec3(0)) normal = faceNormal(mesh, corner - corner % 3);
    }
    std::replace(mesh.normals.begin(), mesh.normals.end(), vec3(0), vec3(0, 1, 0));
}

void generateTangents(Mesh& mesh, int uvSet) {
    mesh.tangents.assign(mesh.positions.size(), vec4(0));
    std::vector<uint32_t> mirrored(mesh.positions.size());
    for (size_t first = 0; !mesh.uvs[uvSet].empty() && first < mesh.indices.size(); first += 3) {
        addTriangleTangent(mesh, uvSet, first, mirrored);
    }
    for (size_t vertex = 0; vertex < mesh.tangents.size(); ++vertex) {
        vec4& tangent = mesh.tangents[vertex];
        tangent = vec4(directionOr(vec3(tangent), perpendicularTo(mesh.normals[vertex])), tangent.w < 0 ? -1 : 1);
    }
}

void ensureTangents(Mesh& mesh, const Material& material) {
    const TextureMap& base = material.map(Map::normal);
    const TextureMap& map = base.image >= 0 ? base : material.map(Map::clearcoatNormal);
    if (map.image < 0) {
        mesh.tangents = {};
        return;
    }
    bool usable = !mesh.tangents.empty();
    for (vec4& tangent : mesh.tangents) {
        tangent = vec4(directionOr(vec3(tangent), vec3(0)), tangent.w < 0 ? -1 : 1);
        usable &= vec3(tangent) != vec3(0);
    }
    if (!usable) generateTangents(mesh, map.uvSet);
}

}  // namespace mirrorbox
