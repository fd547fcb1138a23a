#include "engine/scene/gltf.h"

#include <tbb/parallel_for.h>

#include "engine/scene/gltf/images.h"
#include "engine/scene/gltf/materials.h"
#include "engine/scene/gltf/placement.h"
#include "engine/scene/gltf/primitive.h"
#include "engine/scene/gltf_container.h"
#include "engine/scene/mesh_frames.h"

namespace mirrorbox {
namespace gltf {
namespace {

const tinygltf::Primitive& primitiveOf(const Source& source, const MeshPlan& plan) {
    return source.model.meshes[plan.mesh].primitives[plan.primitive];
}

struct MaterialUse {
    int place = 0;  ///< In the scene.
    std::array<int, 2> uvSets{};
};

/// Adds the materials that are used to the scene. The result is by the file's indices.
std::map<int, MaterialUse> loadMaterials(const Source& source, const std::vector<MeshPlan>& plans, Scene& scene) {
    std::map<int, MaterialUse> uses;
    for (const MeshPlan& plan : plans) uses.try_emplace(primitiveOf(source, plan).material);
    for (auto& [index, use] : uses) {
        ConvertedMaterial converted = convertMaterial(source.model, index, scene.warnings);
        use = {static_cast<int>(scene.materials.size()), converted.uvSets};
        scene.materials.push_back(std::move(converted.material));
    }
    return uses;
}

Mesh loadMesh(const Source& source, const Hierarchy& hierarchy, const MeshPlan& plan, const MaterialUse& material) {
    try {
        Shaping shaping{material.uvSets, source.model.meshes[plan.mesh].weights};
        std::vector<mat4> joints;
        if (plan.node >= 0) {
            const std::vector<double>& weights = source.model.nodes[plan.node].weights;
            if (!weights.empty()) shaping.morphWeights = weights;
            shaping.joints = joints = jointMatrices(source, hierarchy, plan.node);
        }
        Mesh mesh = decodePrimitive(source, primitiveOf(source, plan), shaping);
        mesh.material = material.place;
        return mesh;
    } catch (const Error& error) {
        fail("meshes[{}].primitives[{}]: {}", plan.mesh, plan.primitive, error.what());
    }
}

void checkReach(const Scene& scene, const Hierarchy& hierarchy) {
    for (const Instance& instance : scene.instances) {
        const int node = hierarchy.shown[instance.node];
        const Bounds bounds =
            scene.meshes[instance.mesh].bounds.transformed(hierarchy.worldFromNode[node] * instance.nodeFromMesh);
        if (withinReach(bounds.low) && withinReach(bounds.high)) continue;
        fail("nodes[{}] has vertices farther from the origin than the limit of {}", node, limits::coordinate);
    }
}

Scene convert(const Source& source, const UriReader& read, Progress* progress) {
    Scene scene{.warnings = source.warnings};
    const Hierarchy hierarchy = loadNodes(source, scene);
    const std::vector<MeshPlan> plans = placeMeshes(source, hierarchy, scene);
    loadTracks(source, hierarchy, scene);
    const std::map<int, MaterialUse> materials = loadMaterials(source, plans, scene);
    loadImages(source, read, scene, progress);

    scene.meshes.resize(plans.size());
    std::atomic<size_t> started = 0;
    tbb::parallel_for(size_t{0}, plans.size(), [&](size_t i) {
        report(progress, "Decoding meshes", static_cast<float>(started++) / static_cast<float>(plans.size()));
        Mesh& mesh = scene.meshes[i];
        mesh = loadMesh(source, hierarchy, plans[i], materials.at(primitiveOf(source, plans[i]).material));
        ensureTangents(mesh, scene.materials[mesh.material]);
    });
    checkReach(scene, hierarchy);
    return scene;
}

}  // namespace
}  // namespace gltf

Scene parseGltf(std::string bytes, const UriReader& read, Progress* progress) {
    return gltf::convert(gltf::Source(std::move(bytes), read), read, progress);
}

Scene loadGltf(const Path& file, Progress* progress) {
    report(progress, "Reading the scene", 0);
    std::string bytes = readFile(file);
    try {
        return parseGltf(
            std::move(bytes), [&](std::string_view uri) { return readUri(uri, file.parent_path()); }, progress);
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        fail("{}: {}", file.string(), error.what());
    } catch (const std::bad_alloc&) {
        fail("{}: out of memory; close other programs, or make the scene or its textures smaller", file.string());
    }
}

}  // namespace mirrorbox
