#include "engine/render/split_sum.h"

#include <tbb/parallel_for.h>

#include "engine/render/interface.h"

namespace mirrorbox {
namespace {

constexpr int side = glsl::splitSumSize;
constexpr int sampleCount = 512;

void integrateRow(float roughness, uint32_t* row) {
    const float alpha = std::max(roughness * roughness, 1e-3f);
    std::vector<vec3> halfVectors;
    for (int i = 0; i < sampleCount; ++i) {
        const float NoH = glsl::ggxCosine((static_cast<float>(i) + 0.5f) / sampleCount, alpha);
        const float turn = 2.399963f * static_cast<float>(i);  // The golden angle.
        halfVectors.emplace_back(glm::sqrt(1 - NoH * NoH) * vec2(glm::cos(turn), glm::sin(turn)), NoH);
    }
    for (int x = 0; x < side; ++x) {
        const float NoV = std::max(static_cast<float>(x * x) / ((side - 1) * (side - 1)), 0.005f);
        const vec3 toEye(glm::sqrt(1 - NoV * NoV), 0, NoV);
        vec2 sum(0);
        for (const vec3& h : halfVectors) {
            const float VoH = glm::dot(toEye, h);
            const float NoL = 2 * VoH * h.z - NoV;
            if (NoL <= 0) continue;
            const float fresnel = glsl::fresnelWeight(VoH);
            sum += vec2(1 - fresnel, fresnel) * (4 * glsl::smithVisibility(NoV, NoL, alpha) * NoL * VoH / h.z);
        }
        row[x] = glm::packHalf2x16(sum / std::max<float>(sampleCount, sum.x + sum.y));
    }
}

}  // namespace

gpu::Texture makeSplitSum(gpu::Device& device) {
    std::array<uint32_t, size_t{side} * side> texels{};
    tbb::parallel_for(0, side, [&](int y) { integrateRow(static_cast<float>(y) / (side - 1), &texels[y * side]); });
    return gpu::uploadTexture(device, "split sum", {.format = vk::Format::eR16G16Sfloat, .size = {side, side, 1}},
                              std::as_bytes(std::span(texels)));
}

}  // namespace mirrorbox
