#include "engine/scene/gltf/primitive.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/scene/gltf/compression.h"
#include "engine/scene/mesh_frames.h"
#include "engine/scene/shapes.h"

namespace mirrorbox::gltf {
namespace {

/// glTF 2.0, section 3.7.2.1.
std::vector<uint32_t> triangleList(std::vector<uint32_t> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        indices.resize(indices.size() / 3 * 3);
        return indices;
    }
    std::vector<uint32_t> list;
    for (size_t i = 0; i + 2 < indices.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            list.insert(list.end(), {indices[i + 1], indices[i + 2], indices[0]});
        } else {
            list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        }
    }
    return list;
}

/// Renumbers `indices` without gaps, and returns the old number of each vertex. Exporters often give all the
/// primitives of a file the same vertices, of which each uses a few.
std::vector<uint32_t> compact(std::vector<uint32_t>& indices, const Elements& positions) {
    const auto range = std::minmax_element(indices.begin(), indices.end());
    const uint32_t first = *range.first;
    if (*range.second >= positions.count) {
        fail("has the index {}, but only {} vertices", *range.second, positions.count);
    }
    std::vector<uint32_t> renumbered(*range.second - first + 1);
    for (const uint32_t index : indices) renumbered[index - first] = 1;
    std::vector<uint32_t> used;
    for (uint32_t i = 0; i < renumbered.size(); ++i) {
        if (renumbered[i] == 0) continue;
        renumbered[i] = used.size();
        used.push_back(first + i);
    }
    for (uint32_t& index : indices) index = renumbered[index - first];
    return used;
}

template <typename Vector>
bool isFinite(Vector value) {
    return glm::all(glm::lessThan(glm::abs(value), Vector(1e30f)));
}

/// A primitive's triangles, and the attributes of their vertices.
class Vertices {
public:
    std::vector<uint32_t> indices;

    Vertices(const Source& source, const tinygltf::Primitive& primitive, std::span<const double> morphWeights)
        : source_(source), primitive_(primitive), morphWeights_(morphWeights) {
        const Value& draco = extension(primitive.extensions, "KHR_draco_mesh_compression");
        if (draco.IsObject()) draco_ = decodeDraco(source, primitive, draco);
        const Elements positions = find("POSITION").value();
        if (draco.IsObject()) {
            indices = std::move(draco_.indices);
        } else {
            indices = triangleList(primitive.indices < 0 ? firstIndices(positions.count)
                                                         : readIndices(elementsOf(source, primitive.indices)),
                                   primitive.mode);
        }
        used_ = compact(indices, positions);
    }

    /// An attribute with its morph targets added, or nothing if the primitive lacks it.
    template <typename T>
    std::vector<T> read(const std::string& name, int fewestComponents, T fill = T(0)) const {
        const std::optional<Elements> elements = find(name);
        if (!elements) return {};
        checkComponents(*elements, fewestComponents, 4, name);
        std::vector<T> values = readAt(*elements, used_, fill);
        for (size_t target = 0; target < std::min(primitive_.targets.size(), morphWeights_.size()); ++target) {
            const float weight = narrow(morphWeights_[target]);
            const auto found = primitive_.targets[target].find(name);
            if (weight == 0 || found == primitive_.targets[target].end()) continue;
            const std::vector<T> offsets = readAt<T>(elementsOf(source_, found->second), used_);
            for (size_t i = 0; i < values.size(); ++i) values[i] += weight * offsets[i];
        }
        return values;
    }

    /// The same, with `fill` for each value that is not finite. Exporters write those for degenerate triangles.
    template <typename T>
    std::vector<T> readMended(const std::string& name, int fewestComponents, T fill = T(0)) const {
        std::vector<T> values = read(name, fewestComponents, fill);
        std::replace_if(
            values.begin(), values.end(), [](T value) { return !isFinite(value); }, fill);
        return values;
    }

private:
    std::optional<Elements> find(const std::string& name) const {
        if (const auto found = draco_.attributes.find(name); found != draco_.attributes.end()) return found->second;
        const auto found = primitive_.attributes.find(name);
        if (found == primitive_.attributes.end()) return std::nullopt;
        return elementsOf(source_, found->second);
    }

    const Source& source_;
    const tinygltf::Primitive& primitive_;
    std::span<const double> morphWeights_;
    DracoMesh draco_;
    std::vector<uint32_t> used_;
};

void applySkin(Mesh& mesh, const Vertices& vertices, std::span<const mat4> joints) {
    std::vector<mat4> blended(mesh.positions.size(), mat4(0));
    for (int set = 0;; ++set) {
        const std::vector<vec4> which = vertices.readMended<vec4>(fmt::format("JOINTS_{}", set), 4);
        const std::vector<vec4> weights = vertices.readMended<vec4>(fmt::format("WEIGHTS_{}", set), 4);
        if (which.empty() || weights.empty()) break;
        for (size_t vertex = 0; vertex < blended.size(); ++vertex) {
            for (int i = 0; i < 4; ++i) {
                const float joint = which[vertex][i];
                if (weights[vertex][i] <= 0) continue;
                if (joint < 0 || joint >= static_cast<float>(joints.size())) {
                    fail("uses joint {}, but its skin has {}", joint, joints.size());
                }
                blended[vertex] += weights[vertex][i] * joints[static_cast<size_t>(joint)];
            }
        }
    }
    for (size_t vertex = 0; vertex < blended.size(); ++vertex) {
        const float totalWeight = blended[vertex][3][3];
        if (totalWeight <= 0) continue;
        const mat4 skin = blended[vertex] / totalWeight;
        mesh.positions[vertex] = transformPoint(skin, mesh.positions[vertex]);
        if (!mesh.normals.empty()) mesh.normals[vertex] = normalTransform(skin) * mesh.normals[vertex];
        if (mesh.tangents.empty()) continue;
        mesh.tangents[vertex] = vec4(mat3(skin) * vec3(mesh.tangents[vertex]), mesh.tangents[vertex].w);
    }
}

size_t vertexCount(const Source& source, const tinygltf::Primitive& primitive) {
    const auto positions = primitive.attributes.find("POSITION");
    return positions == primitive.attributes.end() ? 0 : source.model.accessors[positions->second].count;
}

}  // namespace

bool isPointsOrLines(const tinygltf::Primitive& primitive) {
    return primitive.mode < TINYGLTF_MODE_TRIANGLES;
}

size_t triangleCount(const Source& source, const tinygltf::Primitive& primitive) {
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) fail("a primitive has the unknown mode {}", primitive.mode);
    const size_t vertices = vertexCount(source, primitive);
    if (isPointsOrLines(primitive) || vertices == 0) return 0;
    const size_t corners = primitive.indices < 0 ? vertices : source.model.accessors[primitive.indices].count;
    return primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<size_t>(corners, 2) - 2;
}

size_t decodedBytes(const Source& source, const tinygltf::Primitive& primitive) {
    constexpr size_t vertexBytes = 2 * (sizeof(vec2) + sizeof(vec3) + sizeof(vec4));
    const size_t corners = 3 * triangleCount(source, primitive);
    return sizeof(Mesh) + corners * sizeof(uint32_t) + std::min(corners, vertexCount(source, primitive)) * vertexBytes;
}

Mesh decodePrimitive(const Source& source, const tinygltf::Primitive& primitive, const Shaping& shaping) {
    Vertices vertices(source, primitive, shaping.morphWeights);
    Mesh mesh{.positions = vertices.read<vec3>("POSITION", 3),
              .normals = vertices.readMended<vec3>("NORMAL", 3),
              .tangents = vertices.readMended<vec4>("TANGENT", 3),
              .colors = vertices.readMended("COLOR_0", 3, vec4(1)),
              .indices = std::move(vertices.indices)};
    for (size_t slot = 0; slot < mesh.uvs.size(); ++slot) {
        if (shaping.uvSets[slot] < 0) continue;
        mesh.uvs[slot] = vertices.readMended<vec2>(fmt::format("TEXCOORD_{}", shaping.uvSets[slot]), 2);
    }
    for (vec4& color : mesh.colors) color = glm::max(color, 0.0f);
    if (!shaping.joints.empty()) applySkin(mesh, vertices, shaping.joints);
    if (!std::all_of(mesh.positions.begin(), mesh.positions.end(), isFinite<vec3>)) {
        fail("has a position that is not finite");
    }
    if (mesh.normals.empty()) {
        generateFlatNormals(mesh);
    } else {
        repairNormals(mesh);
    }
    updateBounds(mesh);
    return mesh;
}

}  // namespace mirrorbox::gltf
