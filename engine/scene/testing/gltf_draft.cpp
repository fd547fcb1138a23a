#include "engine/scene/testing/gltf_draft.h"

#include "engine/core/testing/error_message.h"
#include "engine/scene/gltf_container.h"

namespace mirrorbox {

GltfDraft::GltfDraft()
    : json(nlohmann::json::parse(R"({
    "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})")) {
    addAccessor<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}, "VEC3");
}

GltfDraft& GltfDraft::set(const std::string& pointer, std::string_view value) {
    json[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(value);
    return *this;
}

int GltfDraft::addView(std::string_view bytes) {
    binary.resize((binary.size() + 3) / 4 * 4);
    json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
    binary += bytes;
    json["buffers"][0]["byteLength"] = binary.size();
    return static_cast<int>(json["bufferViews"].size()) - 1;
}

int GltfDraft::addAccessor(int view, int componentType, size_t components, const std::string& type) {
    const size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    json["accessors"].push_back(
        {{"bufferView", view}, {"componentType", componentType}, {"count", components / width}, {"type", type}});
    return static_cast<int>(json["accessors"].size()) - 1;
}

int GltfDraft::addTexture(std::string_view encoded) {
    const int view = addView(encoded);
    const auto index = static_cast<int>(json["images"].size());
    json["images"].push_back({{"bufferView", view}});
    json["textures"].push_back({{"source", index}});
    return index;
}

std::string GltfDraft::glb() const {
    return packGlb(json.dump(), binary);
}

Scene GltfDraft::load() const {
    return parseGltf(glb(), readDataUri);
}

std::string GltfDraft::error() const {
    return errorMessage([&] { load(); });
}

}  // namespace mirrorbox
