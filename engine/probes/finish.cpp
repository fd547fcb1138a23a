#include "engine/probes/finish.h"

#include <glm/gtc/color_space.hpp>

namespace mirrorbox {
namespace {

/// The nearest texel, or white if there is no map.
vec4 texelAt(const Scene& scene, const Hit& hit, Map which) {
    const TextureMap& map = scene.materials[hit.material].map(which);
    const Mesh& mesh = scene.meshes[scene.instances[hit.instance].mesh];
    const std::vector<vec2>& uvs = mesh.uvs[map.uvSet];
    if (map.image < 0 || uvs.empty() || scene.images[map.image].pixels.empty()) return vec4(1);
    const uint32_t* corners = &mesh.indices[3 * static_cast<size_t>(hit.triangle)];
    const vec2 uv = (1 - hit.barycentric.x - hit.barycentric.y) * uvs[corners[0]] +
                    hit.barycentric.x * uvs[corners[1]] + hit.barycentric.y * uvs[corners[2]];
    const auto wrap = [](float at, Wrap mode, int size) {
        if (mode == Wrap::repeat) at = glm::fract(at);
        if (mode == Wrap::mirror) at = 1 - std::abs(2 * glm::fract(at / 2) - 1);
        return at > 0 ? std::min(static_cast<int>(std::min(at, 1.0f) * static_cast<float>(size)), size - 1) : 0;
    };
    const vec3 at = map.uvTransform * vec3(uv, 1);
    const ByteImage& image = scene.images[map.image];
    return vec4(image.at(wrap(at.x, map.sampler.wrapU, image.width), wrap(at.y, map.sampler.wrapV, image.height))) /
           255.0f;
}

}  // namespace

Finish finishAt(const Scene& scene, const Hit& hit) {
    const Material& material = scene.materials[hit.material];
    const auto brightness = [&](vec3 factor, Map map) {
        return luminance(factor * glm::convertSRGBToLinear(vec3(texelAt(scene, hit, map))));
    };
    const float base = brightness(vec3(material.baseColor), Map::baseColor);
    if (material.unlit) return {.glow = base, .unlit = true};

    Finish finish{.glow = brightness(material.emissive, Map::emissive)};
    const float specularColor = brightness(material.dielectricF0(), Map::specularColor);
    if (material.specularGlossiness) {
        finish.f0 = specularColor;
        finish.f90 = 1;
        finish.roughness = 1 - (1 - material.roughness) * texelAt(scene, hit, Map::specularColor).a;
        return finish;
    }
    const vec4 packed = texelAt(scene, hit, Map::metallicRoughness);
    const float metallic = material.metallic * packed.b;
    finish.f0 = glm::mix(std::min(specularColor, 1.0f) * material.specular, base, metallic);
    finish.f90 = glm::mix(material.specular, 1.0f, metallic);
    finish.roughness = material.roughness * packed.g;
    if (material.clearcoat > 0.5f) {
        finish.f0 = std::max(finish.f0, 0.04f);
        finish.f90 = 1;
        finish.roughness = std::min(finish.roughness, material.clearcoatRoughness);
    }
    return finish;
}

}  // namespace mirrorbox
