#include "engine/render/materials.h"

#include "engine/render/interface.h"

namespace mirrorbox {
namespace {

constexpr size_t recordStride = 512;  // Any device's alignment for uniforms divides it.
static_assert(sizeof(glsl::MaterialRecord) <= recordStride);

/// The least roughness and the most metalness in a map of both, or 1 for each without one.
vec2 shiniestOf(const Scene& scene, int image) {
    if (image < 0) return vec2(1);
    glm::u8vec2 shiniest(255, 0);
    for (const glm::u8vec4 texel : scene.images[image].pixels)
        shiniest = {std::min(shiniest.x, texel.g), std::max(shiniest.y, texel.b)};
    return vec2(shiniest) / 255.0f;
}

/// `shiniest` is of its metallic-roughness map.
int featuresOf(const Material& material, vec2 shiniest) {
    const auto mapped = [&](Map map) { return material.map(map).image >= 0; };
    int features = (material.alphaMode == AlphaMode::mask ? glsl::featureMask : 0) |
                   (material.alphaMode == AlphaMode::blend ? glsl::featureBlend : 0);
    if (material.unlit) return features | glsl::featureUnlit | (mapped(Map::baseColor) ? 1 : 0);

    for (int i = 0; i < mapCount; ++i) features |= material.maps[i].image >= 0 ? 1 << i : 0;
    const bool varies = mapped(material.specularGlossiness ? Map::specularColor : Map::metallicRoughness);
    const float leastRoughness = material.roughness * (material.specularGlossiness ? (varies ? 0 : 1) : shiniest.x);
    const float mostMetal = material.specularGlossiness ? 0 : material.metallic * shiniest.y;
    const vec3 mostF0 = material.dielectricF0() + mostMetal * vec3(material.baseColor);
    // A smooth metal scatters so little between its microfacets that its reflection can stand in for the irradiance.
    const bool smoothMetal =
        !varies && !material.specularGlossiness && material.metallic >= 1 && material.roughness < 0.3f;
    if (material.transmission > 0) features |= glsl::featureTransmission;
    if (material.specularGlossiness) features |= glsl::featureSpecularGlossiness;
    if (!smoothMetal) features |= glsl::featureDiffuse;
    if (material.clearcoat > 0) features |= glsl::featureClearcoat;
    if (leastRoughness < glsl::tracedBelow || material.clearcoat > 0) features |= glsl::featureGlossy;
    if (material.clearcoat == 0 && glsl::mattePart(leastRoughness, mostF0) == 1) features |= glsl::featureMatte;
    return features;
}

glsl::MaterialRecord recordOf(const Material& material) {
    glsl::MaterialRecord record{.baseColor = material.baseColor,
                                .emissive = material.emissive,
                                .alphaCutoff = material.alphaCutoff,
                                .specularColor = material.dielectricF0(),
                                .specular = material.specular,
                                .metallic = material.metallic,
                                .roughness = material.roughness,
                                .normalScale = material.normalScale,
                                .occlusionStrength = material.occlusionStrength,
                                .transmission = material.transmission,
                                .clearcoat = material.clearcoat,
                                .clearcoatRoughness = material.clearcoatRoughness,
                                .clearcoatNormalScale = material.clearcoatNormalScale};
    for (size_t i = 0; i < mapCount; ++i) {
        const mat3 rows = glm::transpose(material.maps[i].uvTransform);
        record.uvRows[2 * i] = vec4(rows[0], material.maps[i].uvSet);
        record.uvRows[2 * i + 1] = vec4(rows[1], 0);
    }
    return record;
}

vk::raii::Sampler samplerFor(const gpu::Device& device, const Sampler& sampler) {
    constexpr vk::SamplerAddressMode modes[] = {vk::SamplerAddressMode::eRepeat, vk::SamplerAddressMode::eClampToEdge,
                                                vk::SamplerAddressMode::eMirroredRepeat};
    // A software driver takes many times as long over anisotropic filtering.
    const bool anisotropic =
        !device.isSoftware() && !sampler.nearest && device.physical().getFeatures().samplerAnisotropy;
    return device.handle().createSampler({.magFilter = sampler.nearest ? vk::Filter::eNearest : vk::Filter::eLinear,
                                          .minFilter = vk::Filter::eLinear,
                                          .mipmapMode = vk::SamplerMipmapMode::eLinear,
                                          .addressModeU = modes[static_cast<int>(sampler.wrapU)],
                                          .addressModeV = modes[static_cast<int>(sampler.wrapV)],
                                          .anisotropyEnable = anisotropic,
                                          .maxAnisotropy = 8,
                                          .maxLod = VK_LOD_CLAMP_NONE});
}

gpu::Texture textureOf(gpu::Device& device, const ByteImage& image, bool srgb) {
    return gpu::uploadTexture(device, "material map",
                              {.format = srgb ? vk::Format::eR8G8B8A8Srgb : vk::Format::eR8G8B8A8Unorm,
                               .size = {image.width, image.height, 1},
                               .mips = gpu::fullMipCount(image.width, image.height)},
                              std::as_bytes(std::span(image.pixels)));
}

}  // namespace

Materials::Materials(gpu::Device& device, const Scene& scene)
    : records_(gpu::uploadBuffer(device, "materials", scene.materials.size() * recordStride, [&](void* bytes) {
          for (size_t i = 0; i < scene.materials.size(); ++i) {
              new (static_cast<std::byte*>(bytes) + i * recordStride)
                  glsl::MaterialRecord(recordOf(scene.materials[i]));
          }
      })) {
    std::map<int, vec2> shiniest;
    for (const Material& material : scene.materials) {
        const int packed = material.map(Map::metallicRoughness).image;
        if (!shiniest.contains(packed)) shiniest[packed] = shiniestOf(scene, packed);
        Descriptors descriptors{
            gpu::Descriptor(records_, features_.size() * recordStride, sizeof(glsl::MaterialRecord))};
        features_.push_back(featuresOf(material, shiniest[packed]));
        for (int i = 0; i < mapCount; ++i) {
            const bool srgb = Map(i) == Map::baseColor || Map(i) == Map::emissive || Map(i) == Map::specularColor;
            const bool used = (features_.back() >> i & 1) != 0;
            descriptors[1 + i] =
                used ? describe(device, scene, material.maps[i], srgb) : describe(device, scene, {}, false);
        }
        descriptors_.push_back(descriptors);
    }
}

gpu::Descriptor Materials::describe(gpu::Device& device, const Scene& scene, const TextureMap& map, bool srgb) {
    const auto [texture, isNew] = textures_.try_emplace({map.image, srgb});
    static const ByteImage blank(1, 1);
    if (isNew) texture->second = textureOf(device, map.image < 0 ? blank : scene.images[map.image], srgb);
    if (!samplers_.contains(map.sampler)) samplers_.emplace(map.sampler, samplerFor(device, map.sampler));
    return {texture->second.view(), *samplers_.at(map.sampler)};
}

}  // namespace mirrorbox
