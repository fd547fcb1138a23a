// glTF's material model, with the extensions that Mirrorbox shades.
#pragma once

#include <array>
#include <string>

#include "engine/core/math.h"

namespace mirrorbox {

enum class Wrap { repeat, clamp, mirror };
enum class AlphaMode { opaque, mask, blend };

struct Sampler {
    Wrap wrapU = Wrap::repeat;
    Wrap wrapV = Wrap::repeat;
    bool nearest = false;  ///< When magnified.

    auto operator<=>(const Sampler&) const = default;
};

struct TextureMap {
    int image = -1;  ///< Index into Scene::images; -1 for none.
    Sampler sampler;
    int uvSet = 0;  ///< 0 or 1.
    mat3 uvTransform{1};
};

/// Channels are glTF's. `baseColor`, `emissive` and `specularColor` are sRGB.
enum class Map {
    baseColor,
    metallicRoughness,
    normal,
    occlusion,
    emissive,
    transmission,
    specular,
    specularColor,
    clearcoat,
    clearcoatRoughness,
    clearcoatNormal,
};
inline constexpr int mapCount = 11;

struct Material {
    std::string name;
    vec4 baseColor{1};
    float metallic = 1;
    float roughness = 1;
    vec3 emissive{0};  ///< Radiance, emissive strength included.
    float normalScale = 1;
    float occlusionStrength = 1;
    AlphaMode alphaMode = AlphaMode::opaque;
    float alphaCutoff = 0.5f;
    bool doubleSided = false;
    bool unlit = false;
    float transmission = 0;
    float ior = 1.5f;
    float specular = 1;
    vec3 specularColor{1};
    float clearcoat = 0;
    float clearcoatRoughness = 0;
    float clearcoatNormalScale = 1;
    /// If set, `baseColor` is the diffuse colour, `specularColor` is F0, `roughness` is 1 - glossiness, and the
    /// `specularColor` map holds F0 and glossiness.
    bool specularGlossiness = false;
    std::array<TextureMap, mapCount> maps;

    TextureMap& map(Map which) { return maps[static_cast<size_t>(which)]; }
    const TextureMap& map(Map which) const { return maps[static_cast<size_t>(which)]; }

    /// Glass and the like: it casts no shadow and is not in the probes' distances.
    /// Before the `specular` factor and the maps.
    vec3 dielectricF0() const {
        const float amplitude = specularGlossiness ? 1 : (ior - 1) / (ior + 1);
        return specularColor * amplitude * amplitude;
    }
    bool seeThrough() const { return alphaMode == AlphaMode::blend || transmission > 0; }
    /// Leaving its maps aside.
    float opacity() const { return (alphaMode == AlphaMode::blend ? baseColor.a : 1) * (1 - transmission); }
};

}  // namespace mirrorbox
