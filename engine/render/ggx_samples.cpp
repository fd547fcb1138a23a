#include "engine/render/ggx_samples.h"

#include "engine/render/interface.h"

namespace mirrorbox {

std::vector<vec4> ggxSamples(float roughness, int count, int sourceSize) {
    const float alpha = roughness * roughness;
    const float aboveHorizon = 1 / (1 + alpha * alpha);  // The part of the lobe that reflects upward.
    const float texelAngle = 4 * pi / (6.0f * static_cast<float>(sourceSize * sourceSize));
    const int rings = count / 3;
    std::vector<vec4> samples;
    float total = 0;
    for (int ring = 0; ring < rings; ++ring) {
        const float u = aboveHorizon * (static_cast<float>(ring) + 0.5f) / static_cast<float>(rings);
        // ggxCosine() in terms of the tangent, which keeps its precision in the narrowest lobes.
        const float half = glm::atan(alpha * glm::sqrt(u / (1 - u)));
        const float density = glsl::ggxTimesPi(glm::cos(half), alpha) / (4 * pi * aboveHorizon);
        const float mip = 0.5f * glm::log2(1 / (static_cast<float>(count) * density * texelAngle));
        const float weight = glm::cos(2 * half);
        // Three to a ring balance each other, so that even a few samples do not shift the picture.
        for (int i = 0; i < 3; ++i) {
            const float turn = 2 * pi / 3 * (static_cast<float>(i) + 0.618034f * static_cast<float>(ring));
            const vec3 direction(glm::sin(2 * half) * vec2(glm::cos(turn), glm::sin(turn)), weight);
            samples.emplace_back(direction * weight, glm::max(glm::round(mip), 0.0f));
            total += weight;
        }
    }
    for (vec4& sample : samples) sample /= vec4(vec3(total), 1);
    return samples;
}

}  // namespace mirrorbox
