#include "engine/scene/gltf/placement.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "engine/scene/gltf/accessor.h"
#include "engine/scene/gltf/primitive.h"
#include "engine/scene/transform.h"

namespace mirrorbox::gltf {
namespace {

struct MeshSummary {
    std::vector<int> primitives;  ///< Those with triangles.
    size_t triangles = 0;
    size_t bytes = 0;
    size_t pointsAndLines = 0;  ///< Primitives.
};

std::vector<MeshSummary> summarise(const Source& source) {
    std::vector<MeshSummary> summaries;
    for (const tinygltf::Mesh& mesh : source.model.meshes) {
        MeshSummary& summary = summaries.emplace_back();
        for (int i = 0; i < static_cast<int>(mesh.primitives.size()); ++i) {
            const size_t triangles = triangleCount(source, mesh.primitives[i]);
            if (isPointsOrLines(mesh.primitives[i])) ++summary.pointsAndLines;
            if (triangles == 0) continue;
            summary.primitives.push_back(i);
            summary.triangles += triangles;
            summary.bytes += decodedBytes(source, mesh.primitives[i]);
        }
    }
    return summaries;
}

bool hasOwnShape(const tinygltf::Node& node) {
    return node.skin >= 0 || !node.weights.empty();
}

const Value& instancingOf(const tinygltf::Node& node) {
    return member(extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
}

size_t copyCount(const Source& source, const tinygltf::Node& node) {
    const Value& attributes = instancingOf(node);
    if (!attributes.IsObject() || attributes.Size() == 0) return 1;
    return source.model.accessors[wholeOr(member(attributes, attributes.Keys()[0].c_str()), 0)].count;
}

/// The node's space from each copy's, by EXT_mesh_gpu_instancing.
std::vector<mat4> copiesOf(const Source& source, const tinygltf::Node& node) {
    const size_t count = copyCount(source, node);
    const auto read = [&](const char* name, int components) {
        const int accessor = wholeOr(member(instancingOf(node), name), -1);
        if (accessor < 0) return std::vector<float>();
        if (source.model.accessors[accessor].count != count)
            fail("accessors[{}] has a different count from the other instance attributes", accessor);
        return readFinite(source, accessor, components, "instance transforms");
    };
    const std::vector<float> translations = read("TRANSLATION", 3);
    const std::vector<float> rotations = read("ROTATION", 4);
    const std::vector<float> scales = read("SCALE", 3);
    std::vector<mat4> copies(count);
    for (size_t i = 0; i < count; ++i) {
        Transform parts;
        if (!translations.empty()) parts.translation = glm::make_vec3(&translations[3 * i]);
        if (!rotations.empty()) parts.rotation = rotationOf(glm::make_vec4(&rotations[4 * i]));
        if (!scales.empty()) parts.scale = glm::make_vec3(&scales[3 * i]);
        copies[i] = parts.matrix();
    }
    return copies;
}

void checkLimits(const Source& source, const Hierarchy& hierarchy, const std::vector<MeshSummary>& summaries) {
    std::vector<bool> counted(summaries.size());
    size_t instances = 0;
    size_t bytes = 0;
    double triangles = 0;  // The product of two counts from a file can pass 64 bits.
    for (const int index : hierarchy.shown) {
        const tinygltf::Node& node = source.model.nodes[index];
        if (node.mesh < 0) continue;
        const MeshSummary& summary = summaries[node.mesh];
        const size_t copies = copyCount(source, node);
        triangles += static_cast<double>(copies) * static_cast<double>(summary.triangles);
        if (triangles > limits::instancedTriangles)
            fail("has more triangles, counting each instance, than the limit of {}", limits::instancedTriangles);
        instances += copies * summary.primitives.size();
        if (instances > limits::instances) fail("has more instances of meshes than the limit of {}", limits::instances);
        if (hasOwnShape(node) || !counted[node.mesh]) bytes += summary.bytes;
        if (!hasOwnShape(node)) counted[node.mesh] = true;
        checkGeometryBytes(bytes);
    }
}

}  // namespace

std::vector<MeshPlan> placeMeshes(const Source& source, const Hierarchy& hierarchy, Scene& scene) {
    const std::vector<MeshSummary> summaries = summarise(source);
    checkLimits(source, hierarchy, summaries);

    std::vector<MeshPlan> plans;
    std::map<std::pair<int, int>, int> firstPlans;  // By mesh and owning node.
    size_t pointsAndLines = 0;
    for (const int index : hierarchy.shown) {
        const tinygltf::Node& node = source.model.nodes[index];
        if (node.mesh < 0) continue;
        const MeshSummary& summary = summaries[node.mesh];
        const int owner = hasOwnShape(node) ? index : -1;
        const auto [first, isNew] = firstPlans.emplace(std::pair(node.mesh, owner), static_cast<int>(plans.size()));
        if (isNew) {
            for (const int primitive : summary.primitives) plans.push_back({node.mesh, primitive, owner});
            pointsAndLines += summary.pointsAndLines;
        }
        if (summary.primitives.empty()) continue;
        for (const mat4& copy : copiesOf(source, node)) {
            for (int i = 0; i < static_cast<int>(summary.primitives.size()); ++i) {
                scene.instances.push_back({first->second + i, hierarchy.placeInScene[index], copy});
            }
        }
    }
    if (pointsAndLines > 0)
        scene.warnings.push_back(fmt::format("left out points and lines (primitives: {})", pointsAndLines));
    if (scene.instances.empty()) scene.warnings.emplace_back("the scene has no triangles");
    return plans;
}

std::vector<mat4> jointMatrices(const Source& source, const Hierarchy& hierarchy, int node) {
    const int index = source.model.nodes[node].skin;
    // The node's own transform must not move a skinned mesh, so the joints undo it.
    const mat4 nodeFromWorld = glm::inverse(hierarchy.worldFromNode[node]);
    if (index < 0 || !withinReach(nodeFromWorld[3])) return {};
    const tinygltf::Skin& skin = source.model.skins[index];
    std::vector<float> inverseBinds;
    if (skin.inverseBindMatrices >= 0) {
        inverseBinds = readFinite(source, skin.inverseBindMatrices, 16, "inverse bind matrices");
        if (inverseBinds.size() < 16 * skin.joints.size())
            fail("has a skin with fewer inverse bind matrices than joints");
    }
    std::vector<mat4> joints(skin.joints.size());
    for (size_t i = 0; i < joints.size(); ++i) {
        const mat4 jointFromMesh = inverseBinds.empty() ? mat4(1) : glm::make_mat4(&inverseBinds[16 * i]);
        joints[i] = nodeFromWorld * hierarchy.worldFromNode[skin.joints[i]] * jointFromMesh;
    }
    return joints;
}

}  // namespace mirrorbox::gltf
