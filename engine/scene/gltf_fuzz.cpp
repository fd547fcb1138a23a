// Any bytes must give either an Error or a Scene that keeps the promises of scene.h. It reads no files.
#include <algorithm>
#include <cstdlib>
#include <random>

#include "engine/core/json.h"
#include "engine/scene/gltf.h"
#include "engine/scene/gltf_container.h"
#include "engine/scene/pose.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

namespace mirrorbox {
namespace {

using Json = nlohmann::json;

void require(bool condition) {
    if (!condition) std::abort();
}

void checkMesh(const Mesh& mesh, const Scene& scene) {
    const size_t count = mesh.positions.size();
    require(mesh.normals.size() == count && mesh.indices.size() % 3 == 0);
    for (const size_t size : {mesh.tangents.size(), mesh.uvs[0].size(), mesh.uvs[1].size(), mesh.colors.size()}) {
        require(size == 0 || size == count);
    }
    for (const uint32_t index : mesh.indices) require(index < count);
    for (const vec3 normal : mesh.normals) require(glm::abs(glm::length(normal) - 1) < 1e-3f);
    for (const TextureMap& map : scene.materials.at(mesh.material).maps) {
        require(map.image < static_cast<int>(scene.images.size()) && (map.uvSet == 0 || map.uvSet == 1));
    }
}

void checkScene(const Scene& scene) {
    for (const Mesh& mesh : scene.meshes) checkMesh(mesh, scene);
    require(std::isfinite(largest(worldBounds(scene, restPose(scene)).size())));
    poseAt(scene, animationLength(scene) / 3);
}

void collect(Json& value, std::vector<Json*>& all) {
    all.push_back(&value);
    if (!value.is_structured()) return;
    for (Json& child : value) collect(child, all);
}

/// Changes one value. Changes to bytes seldom get past the JSON parser.
std::string withOneValueChanged(std::string bytes, std::minstd_rand& random) {
    static const Json extremes =
        Json::parse(R"([-1, 0, 0.5, 3, 4, 255, 5120, 5121, 5122, 5123, 5125, 5126, 65536, 2147483647,
        4294967296, 1e-40, 1e15, 1e300, null, true, "", "SCALAR", "VEC2", "VEC4", "MAT3", "CUBICSPLINE", [], {}])");
    const GltfContainer container = unpackGltf(std::move(bytes));
    Json root = parseJson(container.json);
    std::vector<Json*> all;
    collect(root, all);
    Json& value = *all[random() % all.size()];
    const auto choice = random() % 4;
    if (choice == 0) {
        value = Json(*all[random() % all.size()]);
    } else if (choice == 1 || !value.is_number()) {
        value = extremes[random() % extremes.size()];
    } else {
        value = choice == 2 ? static_cast<double>(random() % 8)
                            : value.get<double>() + static_cast<double>(random() % 9) - 4;
    }
    return packGlb(root.dump(), container.binary);
}

}  // namespace
}  // namespace mirrorbox

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
    std::minstd_rand random(seed);
    try {
        const std::string changed =
            random() % 4 == 0 ? "" : mirrorbox::withOneValueChanged({data, data + size}, random);
        if (!changed.empty() && changed.size() <= maxSize)
            return std::copy(changed.begin(), changed.end(), data) - data;
    } catch (const mirrorbox::Error&) {
        // It is not glTF, so it has only bytes to change.
    }
    return LLVMFuzzerMutate(data, size, maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        mirrorbox::checkScene(mirrorbox::parseGltf({data, data + size}, mirrorbox::readDataUri));
    } catch (const mirrorbox::Error& error) {
        mirrorbox::require(std::string_view(error.what()).find('\n') == std::string_view::npos);
    }
    return 0;
}
