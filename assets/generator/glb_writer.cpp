#include "assets/generator/glb_writer.h"

#include <meshoptimizer.h>

#include <nlohmann/json.hpp>

#include "engine/core/image_file.h"
#include "engine/scene/gltf_container.h"
#include "engine/scene/transform.h"

namespace mirrorbox::demos {
namespace {

using Json = nlohmann::json;

template <typename Vector>
Json listOf(Vector vector) {
    return std::vector<float>(&vector[0], &vector[0] + Vector::length());
}

/// Joins equal vertices, and drops attributes that the material does not read.
Mesh welded(Mesh mesh, const Material& material) {
    if (material.map(Map::baseColor).image < 0 && material.map(Map::normal).image < 0) mesh.uvs[0].clear();
    const auto eachAttribute = [&](const auto& action) {
        action(mesh.positions);
        action(mesh.normals);
        if (!mesh.tangents.empty()) action(mesh.tangents);
        for (std::vector<vec2>& uvs : mesh.uvs) {
            if (!uvs.empty()) action(uvs);
        }
    };
    std::vector<meshopt_Stream> streams;
    eachAttribute([&](auto& values) {
        for (auto& value : values) value = glm::round(value * 65536.0f) / 65536.0f + 0.0f;  // The sum turns -0 into 0.
        streams.push_back({values.data(), sizeof values[0], sizeof values[0]});
    });
    std::vector<uint32_t> remap(mesh.positions.size());
    const size_t count = meshopt_generateVertexRemapMulti(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                                          remap.size(), streams.data(), streams.size());
    for (uint32_t& index : mesh.indices) index = remap[index];
    eachAttribute([&](auto& values) {
        meshopt_remapVertexBuffer(values.data(), values.data(), values.size(), sizeof values[0], remap.data());
        values.resize(count);
    });
    meshopt_optimizeVertexCache(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), count);
    return mesh;
}

class Writer {
public:
    explicit Writer(const Scene& scene) {
        root_["asset"] = {{"version", "2.0"}, {"generator", "Mirrorbox"}};
        for (const Node& node : scene.nodes) addNode(node);
        for (const ByteImage& image : scene.images) addImage(image);
        for (const Material& material : scene.materials) addMaterial(material);
        for (const Instance& instance : scene.instances) {
            const Mesh& mesh = scene.meshes[instance.mesh];
            addPrimitive(welded(mesh, scene.materials[mesh.material]), root_["nodes"][instance.node]);
        }
        for (const Light& light : scene.lights) addLight(light);
        for (const SceneCamera& camera : scene.cameras) addCamera(camera);
        for (const Track& track : scene.tracks) addTrack(track);
        root_["scene"] = 0;
        root_["buffers"][0]["byteLength"] = binary_.size();
    }

    std::string glb() const { return packGlb(root_.dump(), binary_); }

private:
    static constexpr int vertexTarget = 34962;
    static constexpr int indexTarget = 34963;

    static size_t push(Json& list, Json item) {
        list.push_back(std::move(item));
        return list.size() - 1;
    }

    Json& extension(Json& owner, const std::string& name) {
        Json& used = root_["extensionsUsed"];
        if (std::find(used.begin(), used.end(), Json(name)) == used.end()) used.push_back(name);
        return owner["extensions"][name];
    }

    size_t addView(std::string_view bytes) {
        const size_t start = binary_.size();
        binary_.append(bytes).resize((start + bytes.size() + 3) / 4 * 4);
        return push(root_["bufferViews"], {{"buffer", 0}, {"byteOffset", start}, {"byteLength", bytes.size()}});
    }

    template <typename T>
    size_t addAccessor(const std::vector<T>& values, int target) {
        const size_t view = addView({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
        if (target != 0) root_["bufferViews"][view]["target"] = target;
        const int componentType = std::is_same_v<T, uint16_t> ? 5123 : 5126;
        const std::string type = std::is_scalar_v<T> ? "SCALAR" : fmt::format("VEC{}", sizeof(T) / 4);
        return push(root_["accessors"],
                    {{"bufferView", view}, {"componentType", componentType}, {"count", values.size()}, {"type", type}});
    }

    void addNode(const Node& node) {
        const Transform parts = decompose(node.parentFromNode);
        const quat turn = parts.rotation;
        const size_t index = push(root_["nodes"], {{"name", node.name},
                                                   {"translation", listOf(parts.translation)},
                                                   {"rotation", {turn.x, turn.y, turn.z, turn.w}}});
        (node.parent < 0 ? root_["scenes"][0]["nodes"] : root_["nodes"][node.parent]["children"]).push_back(index);
    }

    void addImage(const ByteImage& image) {
        const size_t index =
            push(root_["images"], {{"bufferView", addView(encodeJpeg(image, 92))}, {"mimeType", "image/jpeg"}});
        root_["textures"].push_back({{"source", index}});
    }

    void addMaterial(const Material& material) {
        Json json{{"name", material.name}, {"doubleSided", material.doubleSided}};
        Json& pbr = json["pbrMetallicRoughness"];
        pbr = {{"baseColorFactor", listOf(material.baseColor)},
               {"metallicFactor", material.metallic},
               {"roughnessFactor", material.roughness}};
        const auto addMap = [&](Json& owner, const char* key, Map which) {
            const TextureMap& map = material.map(which);
            if (map.image >= 0) owner[key] = {{"index", map.image}, {"texCoord", map.uvSet}};
        };
        addMap(pbr, "baseColorTexture", Map::baseColor);
        addMap(json, "normalTexture", Map::normal);
        addMap(json, "occlusionTexture", Map::occlusion);
        addMap(json, "emissiveTexture", Map::emissive);
        if (material.map(Map::normal).image >= 0) json["normalTexture"]["scale"] = material.normalScale;
        if (const float strength = largest(material.emissive); strength > 0) {
            json["emissiveFactor"] = listOf(material.emissive / strength);
            extension(json, "KHR_materials_emissive_strength")["emissiveStrength"] = strength;
        }
        if (material.transmission > 0)
            extension(json, "KHR_materials_transmission")["transmissionFactor"] = material.transmission;
        if (material.ior != Material().ior) extension(json, "KHR_materials_ior")["ior"] = material.ior;
        root_["materials"].push_back(std::move(json));
    }

    void addPrimitive(const Mesh& mesh, Json& node) {
        if (mesh.positions.size() >= 0xffff) fail("a mesh has too many vertices for 16-bit indices");
        Json attributes{{"POSITION", addAccessor(mesh.positions, vertexTarget)}};
        Bounds bounds;
        for (const vec3 position : mesh.positions) bounds.add(position);
        root_["accessors"].back().update({{"min", listOf(bounds.low)}, {"max", listOf(bounds.high)}});
        attributes["NORMAL"] = addAccessor(mesh.normals, vertexTarget);
        if (!mesh.tangents.empty()) attributes["TANGENT"] = addAccessor(mesh.tangents, vertexTarget);
        for (size_t set = 0; set < mesh.uvs.size() && !mesh.uvs[set].empty(); ++set) {
            attributes[fmt::format("TEXCOORD_{}", set)] = addAccessor(mesh.uvs[set], vertexTarget);
        }
        const size_t indices =
            addAccessor(std::vector<uint16_t>(mesh.indices.begin(), mesh.indices.end()), indexTarget);
        if (!node.contains("mesh")) node["mesh"] = push(root_["meshes"], {{"name", node["name"]}});
        root_["meshes"][node["mesh"].get<size_t>()]["primitives"].push_back(
            {{"attributes", attributes}, {"indices", indices}, {"material", mesh.material}});
    }

    void addLight(const Light& light) {
        const float intensity = largest(light.intensity);
        const Json json{{"type", "point"},
                        {"color", listOf(light.intensity / intensity)},
                        {"intensity", intensity},
                        {"range", light.range}};
        const size_t index = push(extension(root_, "KHR_lights_punctual")["lights"], json);
        extension(root_["nodes"][light.node], "KHR_lights_punctual")["light"] = index;
    }

    void addCamera(const SceneCamera& camera) {
        const Json lens{{"yfov", camera.lens.yfov}, {"znear", camera.lens.near}};
        const size_t index =
            push(root_["cameras"], {{"name", camera.name}, {"type", "perspective"}, {"perspective", lens}});
        root_["nodes"][camera.node]["camera"] = index;
    }

    void addTrack(const Track& track) {
        const size_t input = addAccessor(track.times, 0);
        root_["accessors"].back().update(
            {{"min", Json::array({track.times.front()})}, {"max", Json::array({track.times.back()})}});
        const bool rotation = track.property == Track::Property::rotation;
        const size_t output = rotation ? addAccessor(track.values, 0)
                                       : addAccessor(std::vector<vec3>(track.values.begin(), track.values.end()), 0);
        Json& animation = root_["animations"][0];
        const size_t sampler = push(animation["samplers"], {{"input", input}, {"output", output}});
        const Json target{{"node", track.node}, {"path", rotation ? "rotation" : "translation"}};
        animation["channels"].push_back({{"sampler", sampler}, {"target", target}});
    }

    Json root_;
    std::string binary_;
};

}  // namespace

std::string encodeGlb(const Scene& scene) {
    return Writer(scene).glb();
}

}  // namespace mirrorbox::demos
