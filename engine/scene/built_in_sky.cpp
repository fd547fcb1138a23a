// A painted sky, not a physical model: a gradient, a glow about the sun, one layer of clouds, and plain ground.
#include <tbb/parallel_for.h>

#include <cmath>

#include "engine/scene/noise.h"
#include "engine/scene/sky.h"

namespace mirrorbox {
namespace {

constexpr int width = 1024;
constexpr int height = 512;

struct Cloud {
    float cover = 0;  ///< 0 to 1.
    float shade = 0;  ///< 0 at a bright edge, 1 under a thick middle.
};

vec3 directionAt(int x, int y) {
    return equirectangularDirection((vec2(x, y) + 0.5f) / vec2(width, height));
}

Cloud cloudAt(vec3 direction) {
    // A flat layer would be endlessly fine at the horizon; this one curves down to meet it.
    const vec2 onLayer = vec2(direction.x, direction.z) / (direction.y + 0.22f) / 16.0f + vec2(0.31f, 0.12f);
    const float density = fractalNoise(onLayer, {22, 30}, 5, 7) + 0.5f * fractalNoise(onLayer, {7, 7}, 1, 3);
    return {glm::smoothstep(0.05f, 0.3f, density) * glm::smoothstep(0.01f, 0.14f, direction.y),
            glm::smoothstep(0.2f, 0.6f, density)};
}

/// The clouds of the upper half of the image. They do not depend on the sun, so they are made once.
const std::vector<Cloud>& clouds() {
    static const std::vector<Cloud> layer = [] {
        std::vector<Cloud> texels(width * height / 2);
        tbb::parallel_for(0, height / 2, [&](int y) {
            for (int x = 0; x < width; ++x) texels[y * width + x] = cloudAt(directionAt(x, y));
        });
        return texels;
    }();
    return layer;
}

struct Palette {
    vec3 zenith;
    vec3 horizon;
    vec3 glow;
    vec3 cloud;
    vec3 ground;
};

Palette paletteFor(const Sun& sun, vec3 sunColor) {
    const float day = glm::smoothstep(-0.05f, 0.4f, sun.direction.y);
    const float light = glm::mix(0.04f, 1.0f, glm::smoothstep(-0.2f, 0.2f, sun.direction.y));
    const vec3 zenith = light * glm::mix(vec3(0.12f, 0.18f, 0.4f), vec3(0.15f, 0.34f, 0.8f), day);
    const vec3 horizon = light * glm::mix(vec3(0.85f, 0.6f, 0.48f), vec3(0.72f, 0.84f, 1.0f), day);
    const vec3 groundAlbedo(0.13f, 0.125f, 0.11f);
    return {zenith, horizon, light * sunColor, 0.45f * horizon + light * 1.25f * sunColor,
            groundAlbedo * (sun.irradiance * glm::max(sun.direction.y, 0.0f) / pi + (zenith + horizon) / 2.0f)};
}

void paintRow(RadianceImage& image, int y, const Palette& palette, const std::vector<float>& towardsSun,
              float sunHeight) {
    const float up = directionAt(0, y).y;
    if (up < 0) {
        std::fill_n(&image.at(0, y), width, glm::mix(palette.ground, palette.horizon, std::exp(30 * up)));
        return;
    }
    const vec3 clear = glm::mix(palette.zenith, palette.horizon, std::exp(-4.5f * up));
    const float ring = std::sqrt(1 - up * up);
    const float aboveHaze = glm::smoothstep(0.0f, 0.03f, up);
    const Cloud* row = &clouds()[y * width];
    for (int x = 0; x < width; ++x) {
        const float away = 1 - ring * towardsSun[x] - up * sunHeight;  // 1 - the cosine of the angle to the sun.
        const vec3 glow = palette.glow * (aboveHaze * (0.025f / (0.06f + away) + 0.002f / (0.001f + away)));
        const vec3 cloud = glm::mix(palette.cloud, 0.95f * palette.horizon, 0.8f * row[x].shade);
        image.at(x, y) = glm::mix(clear, cloud, row[x].cover) + glow;
    }
}

}  // namespace

Sky builtInSky(float sunAzimuth, float sunElevation) {
    Sun sun{equirectangularDirection({0.5f + sunAzimuth / 360, 0.5f - sunElevation / 180})};
    const float airMass = 1 / (glm::max(sun.direction.y, 0.0f) + 0.07f);
    const vec3 throughAir = glm::exp(-airMass * vec3(0.05f, 0.1f, 0.19f));
    sun.irradiance = 12.0f * throughAir * glm::smoothstep(-0.02f, 0.02f, sun.direction.y);
    const Palette palette = paletteFor(sun, throughAir / throughAir.r);

    std::vector<float> towardsSun(width);  // The level part of the dot product with the sun, for each column.
    for (int x = 0; x < width; ++x) {
        towardsSun[x] =
            glm::dot(equirectangularDirection({(static_cast<float>(x) + 0.5f) / width, 0.5f}), sun.direction);
    }
    Sky sky{RadianceImage(width, height)};
    for (int y = 0; y < height; ++y) paintRow(sky.radiance, y, palette, towardsSun, sun.direction.y);
    if (sun.irradiance != vec3(0)) sky.sun = sun;
    return sky;
}

}  // namespace mirrorbox
