#include "engine/render/sky_light.h"

namespace mirrorbox {
namespace {

constexpr int thumbnailWidth = 128;

RadianceImage halved(const RadianceImage& image) {
    RadianceImage half(std::max(image.width / 2, 1), std::max(image.height / 2, 1));
    for (int y = 0; y < half.height; ++y) {
        const int below = std::min(2 * y + 1, image.height - 1);
        for (int x = 0; x < half.width; ++x) {
            const int beside = std::min(2 * x + 1, image.width - 1);
            half.at(x, y) =
                (image.at(2 * x, 2 * y) + image.at(beside, 2 * y) + image.at(2 * x, below) + image.at(beside, below)) /
                4.0f;
        }
    }
    return half;
}

quat turnOf(const SkySettings& settings) {
    return glm::angleAxis(glm::radians(settings.rotation), vec3(0, 1, 0));
}

/// The nine real spherical harmonics, without their constant factors.
std::array<float, 9> harmonics(vec3 d) {
    return {1, d.x, d.y, d.z, d.x * d.y, d.y * d.z, d.z * d.x, 3 * d.z * d.z - 1, d.x * d.x - d.y * d.y};
}

}  // namespace

SkyLight::SkyLight(gpu::Device& device, std::shared_ptr<const Sky> sky) : sky_(std::move(sky)) {
    const RadianceImage& full = sky_->radiance;
    const int mips = gpu::fullMipCount(full.width, full.height);
    const gpu::Buffer staging(device, "staging", 2 * full.pixels.size() * sizeof(uint32_t), gpu::Memory::upload);
    device.run([&](const gpu::Commands& commands) {
        image_ = gpu::Texture(
            device, commands, "sky",
            {.format = vk::Format::eE5B9G9R9UfloatPack32, .size = {full.width, full.height, 1}, .mips = mips});
        size_t written = 0;
        RadianceImage smaller;
        for (int mip = 0; mip < mips; ++mip) {
            const RadianceImage& level = mip == 0 ? full : smaller;
            image_.copyFrom(commands, staging, image_.region(written * sizeof(uint32_t), mip));
            for (const vec3& pixel : level.pixels) staging.mapped<uint32_t>()[written++] = glsl::packRgb9e5(pixel);
            if (thumbnail_.pixels.empty() && level.width <= thumbnailWidth) thumbnail_ = level;
            smaller = halved(level);
        }
    });
}

std::optional<Sun> SkyLight::sun(const SkySettings& settings) const {
    if (!sky_->sun || settings.intensity <= 0) return std::nullopt;
    return Sun{turnOf(settings) * sky_->sun->direction, sky_->sun->irradiance * settings.intensity,
               sky_->sun->angularRadius};
}

void SkyLight::describe(const SkySettings& settings, glsl::Environment& environment) const {
    const Sun disc = sun(settings).value_or(Sun());
    environment.sunDirection = disc.direction;
    environment.sunRadius = disc.angularRadius;
    environment.sunRadiance = disc.irradiance / std::max(pi * disc.angularRadius * disc.angularRadius, 1e-8f);
    environment.skyIntensity = settings.intensity;
    environment.skyTurn = {glm::cos(glm::radians(settings.rotation)), glm::sin(glm::radians(settings.rotation))};

    // 4 pi times each harmonic's squared factor, times its band's share of a cosine lobe (Ramamoorthi and Hanrahan).
    constexpr float factors[9] = {1, 2, 2, 2, 3.75f, 3.75f, 3.75f, 0.3125f, 0.9375f};
    const quat turn = turnOf(settings);
    const ivec2 steps(thumbnailWidth, thumbnailWidth / 2);
    std::array<vec3, 9> sums{};
    float total = 0;
    for (int y = 0; y < steps.y; ++y) {
        for (int x = 0; x < steps.x; ++x) {
            const vec2 uv = (vec2(x, y) + 0.5f) / vec2(steps);
            const float weight = glm::sin(pi * uv.y);
            const vec3 radiance =
                thumbnail_.at(int(uv.x * float(thumbnail_.width)), int(uv.y * float(thumbnail_.height)));
            const std::array<float, 9> basis = harmonics(turn * equirectangularDirection(uv));
            for (int i = 0; i < 9; ++i) sums[i] += radiance * (weight * basis[i]);
            total += weight;
        }
    }
    for (int i = 0; i < 9; ++i)
        environment.skyIrradiance[i] = vec4(sums[i] * (factors[i] * settings.intensity / total), 0);
    environment.skyIrradiance[0] -= environment.skyIrradiance[7];
    environment.skyIrradiance[7] *= 3;
}

}  // namespace mirrorbox
