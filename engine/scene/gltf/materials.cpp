#include "engine/scene/gltf/materials.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/scene/gltf/text.h"

namespace mirrorbox::gltf {
namespace {

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

/// WebP if there is one, else the plain image, else one in another format, so that a warning will name it.
int imageOf(const tinygltf::Texture& texture) {
    int image = wholeOr(member(extension(texture.extensions, "EXT_texture_webp"), "source"), texture.source);
    for (const auto& other : texture.extensions) {
        if (image < 0) image = wholeOr(member(other.second, "source"), -1);
    }
    return image;
}

/// KHR_texture_transform: scale, then turn anticlockwise as the image is seen, then offset.
mat3 uvTransformOf(const Value& transform) {
    const vec2 offset = vectorOr(numbersOf(member(transform, "offset")), vec2(0));
    const vec2 scale = vectorOr(numbersOf(member(transform, "scale")), vec2(1));
    const float angle = numberOr(member(transform, "rotation"), 0);
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    return {vec3(cosine, -sine, 0) * scale.x, vec3(sine, cosine, 0) * scale.y, vec3(offset, 1)};
}

float unit(double value) {
    return glm::clamp(narrow(value), 0.0f, 1.0f);
}

vec4 colorOf(const std::vector<double>& numbers) {
    const vec4 color = glm::max(vectorOr(numbers, vec4(1)), 0.0f);
    return {vec3(color), unit(color.a)};
}

class Converter {
public:
    Converter(const tinygltf::Model& model, const tinygltf::Material& from) : model_(model), from_(from) {}

    /// Its maps' `uvSet`s are the file's.
    Material convert() {
        readCore();
        const Value& glossy = extension(from_.extensions, "KHR_materials_pbrSpecularGlossiness");
        if (glossy.IsObject()) {
            readSpecularGlossiness(glossy);
        } else {
            readMetallicRoughness();
            readLayers();
        }
        if (to_.unlit) std::fill(to_.maps.begin() + 1, to_.maps.end(), TextureMap{});  // All but the base colour.
        return to_;
    }

private:
    void setMap(Map which, int index, int uvSet, const Value& transform) {
        if (index < 0) return;
        const tinygltf::Texture& texture = model_.textures[index];
        TextureMap& map = to_.map(which);
        map.image = imageOf(texture);
        map.uvSet = wholeOr(member(transform, "texCoord"), uvSet);
        map.uvTransform = uvTransformOf(transform);
        if (texture.sampler < 0) return;
        const tinygltf::Sampler& sampler = model_.samplers[texture.sampler];
        map.sampler = {wrapOf(sampler.wrapS), wrapOf(sampler.wrapT),
                       sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
    }

    template <typename Info>
    void setMap(Map which, const Info& info) {
        setMap(which, info.index, info.texCoord, extension(info.extensions, "KHR_texture_transform"));
    }

    void setMap(Map which, const Value& info) {
        setMap(which, wholeOr(member(info, "index"), -1), wholeOr(member(info, "texCoord"), 0),
               member(member(info, "extensions"), "KHR_texture_transform"));
    }

    void readCore() {
        to_.name = from_.name;
        const Value& strength =
            member(extension(from_.extensions, "KHR_materials_emissive_strength"), "emissiveStrength");
        to_.emissive = glm::max(vectorOr(from_.emissiveFactor, vec3(0)) * numberOr(strength, 1), 0.0f);
        to_.normalScale = narrow(from_.normalTexture.scale);
        to_.occlusionStrength = unit(from_.occlusionTexture.strength);
        if (from_.alphaMode == "MASK") to_.alphaMode = AlphaMode::mask;
        if (from_.alphaMode == "BLEND") to_.alphaMode = AlphaMode::blend;
        to_.alphaCutoff = narrow(from_.alphaCutoff);
        to_.doubleSided = from_.doubleSided;
        to_.unlit = extension(from_.extensions, "KHR_materials_unlit").IsObject();
        setMap(Map::normal, from_.normalTexture);
        setMap(Map::occlusion, from_.occlusionTexture);
        setMap(Map::emissive, from_.emissiveTexture);
    }

    void readMetallicRoughness() {
        const tinygltf::PbrMetallicRoughness& pbr = from_.pbrMetallicRoughness;
        to_.baseColor = colorOf(pbr.baseColorFactor);
        to_.metallic = unit(pbr.metallicFactor);
        to_.roughness = unit(pbr.roughnessFactor);
        setMap(Map::baseColor, pbr.baseColorTexture);
        setMap(Map::metallicRoughness, pbr.metallicRoughnessTexture);
    }

    void readSpecularGlossiness(const Value& glossy) {
        to_.specularGlossiness = true;
        to_.metallic = 0;
        to_.baseColor = colorOf(numbersOf(member(glossy, "diffuseFactor")));
        to_.specularColor = glm::min(vec3(colorOf(numbersOf(member(glossy, "specularFactor")))), 1.0f);
        to_.roughness = 1 - unit(numberOr(member(glossy, "glossinessFactor"), 1));
        setMap(Map::baseColor, member(glossy, "diffuseTexture"));
        setMap(Map::specularColor, member(glossy, "specularGlossinessTexture"));
    }

    void readLayers() {
        const Value& transmission = extension(from_.extensions, "KHR_materials_transmission");
        to_.transmission = unit(numberOr(member(transmission, "transmissionFactor"), 0));
        setMap(Map::transmission, member(transmission, "transmissionTexture"));

        const float ior = numberOr(member(extension(from_.extensions, "KHR_materials_ior"), "ior"), 1.5f);
        constexpr float endless = 1e4f;  // The extension writes an infinite index, which reflects everything, as 0.
        to_.ior = ior == 0 ? endless : glm::clamp(ior, 1.0f, endless);

        const Value& specular = extension(from_.extensions, "KHR_materials_specular");
        to_.specular = unit(numberOr(member(specular, "specularFactor"), 1));
        to_.specularColor = colorOf(numbersOf(member(specular, "specularColorFactor")));
        setMap(Map::specular, member(specular, "specularTexture"));
        setMap(Map::specularColor, member(specular, "specularColorTexture"));

        const Value& coat = extension(from_.extensions, "KHR_materials_clearcoat");
        to_.clearcoat = unit(numberOr(member(coat, "clearcoatFactor"), 0));
        to_.clearcoatRoughness = unit(numberOr(member(coat, "clearcoatRoughnessFactor"), 0));
        to_.clearcoatNormalScale = numberOr(member(member(coat, "clearcoatNormalTexture"), "scale"), 1);
        setMap(Map::clearcoat, member(coat, "clearcoatTexture"));
        setMap(Map::clearcoatRoughness, member(coat, "clearcoatRoughnessTexture"));
        setMap(Map::clearcoatNormal, member(coat, "clearcoatNormalTexture"));
    }

    const tinygltf::Model& model_;
    const tinygltf::Material& from_;
    Material to_;
};

}  // namespace

ConvertedMaterial convertMaterial(const tinygltf::Model& model, int index, std::vector<std::string>& warnings) {
    if (index < 0) return {};
    ConvertedMaterial result{Converter(model, model.materials[index]).convert()};
    std::array<int, 2>& sets = result.uvSets;
    for (TextureMap& map : result.material.maps) {
        if (map.image < 0) {
            map = {};
            continue;
        }
        auto slot = std::find(sets.begin(), sets.end(), map.uvSet);
        if (slot == sets.end()) slot = std::find(sets.begin(), sets.end(), -1);
        if (slot == sets.end()) {
            warnings.push_back(fmt::format("material {} \"{}\": left out a texture on a third set of coordinates",
                                           index, printable(result.material.name)));
            map = {};
            continue;
        }
        *slot = std::exchange(map.uvSet, static_cast<int>(slot - sets.begin()));
    }
    return result;
}

}  // namespace mirrorbox::gltf
