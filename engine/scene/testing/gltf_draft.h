#pragma once

#include <nlohmann/json.hpp>

#include "engine/scene/gltf.h"

namespace mirrorbox {

/// A glTF file to alter in a test. It starts as one node with one triangle, (0,0,0) (1,0,0) (0,1,0), in accessor 0.
struct GltfDraft {
    nlohmann::json json;
    std::string binary;

    GltfDraft();

    /// Sets the value at a JSON pointer, such as "/nodes/0/scale", from JSON text.
    GltfDraft& set(const std::string& pointer, std::string_view value);
    nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }

    int addView(std::string_view bytes);
    /// `type` is glTF's, such as "VEC3". An accessor of integers is not normalised.
    template <typename Component>
    int addAccessor(const std::vector<Component>& numbers, const std::string& type) {
        constexpr int integerType = 5120 + 2 * (sizeof(Component) / 2) + std::is_unsigned_v<Component>;
        return addAccessor(addView(bytesOf(numbers)), std::is_integral_v<Component> ? integerType : 5126,
                           numbers.size(), type);
    }
    /// Adds an image, and a texture of the same index.
    int addTexture(std::string_view encoded);

    std::string glb() const;
    Scene load() const;
    /// What load() throws, or "no error".
    std::string error() const;

    template <typename T>
    static std::string_view bytesOf(const std::vector<T>& values) {
        return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
    }

private:
    int addAccessor(int view, int componentType, size_t components, const std::string& type);
};

}  // namespace mirrorbox
