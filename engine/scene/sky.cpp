#include "engine/scene/sky.h"

#include <algorithm>
#include <cmath>

#include "engine/core/image_file.h"

namespace mirrorbox {
namespace {

/// A sun, with the glare that a lens spreads around it, lies within this angle of the brightest texel.
constexpr float sunReach = 0.07f;
/// A hard sun is at least this many times as bright as its surroundings...
constexpr float hardContrast = 200;
/// ...and gives at least this share of the light of the whole sky. A street lamp by day does not.
constexpr float leastShare = 0.02f;

struct Texel {
    vec3* radiance;
    vec3 direction;
    float solidAngle;
};

vec3 directionOfTexel(const RadianceImage& image, int x, int y) {
    return equirectangularDirection((vec2(x, y) + 0.5f) / vec2(image.width, image.height));
}

float solidAngleOfRow(const RadianceImage& image, int y) {
    const float step = pi / static_cast<float>(image.height);
    return 4 * pi / static_cast<float>(image.width) * std::sin((static_cast<float>(y) + 0.5f) * step) *
           std::sin(step / 2);
}

/// The integral of luminance over the sphere.
double totalLight(const RadianceImage& image) {
    double total = 0;
    for (int y = 0; y < image.height; ++y) {
        double row = 0;
        for (int x = 0; x < image.width; ++x) row += luminance(image.at(x, y));
        total += row * solidAngleOfRow(image, y);
    }
    return total;
}

/// The texels between two angles from `axis`.
std::vector<Texel> texelsAround(RadianceImage& image, vec3 axis, float inner, float outer) {
    const float polar = std::acos(glm::clamp(axis.y, -1.0f, 1.0f));
    const float rowsPerRadian = static_cast<float>(image.height) / pi;
    const int lastRow = std::min(image.height - 1, static_cast<int>((polar + outer) * rowsPerRadian));
    std::vector<Texel> texels;
    for (int y = std::max(0, static_cast<int>((polar - outer) * rowsPerRadian)); y <= lastRow; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const vec3 direction = directionOfTexel(image, x, y);
            const float chord = glm::distance(direction, axis);  // The angle, near enough, and exact at 0.
            if (chord >= inner && chord < outer)
                texels.push_back({&image.at(x, y), direction, solidAngleOfRow(image, y)});
        }
    }
    return texels;
}

bool dimmer(vec3 a, vec3 b) {
    return luminance(a) < luminance(b);
}

/// Takes a hard sun out of the image. Whatever leaves the image goes into the sun, so the total light is the same.
std::optional<Sun> separateSun(RadianceImage& image) {
    const auto peak = std::max_element(image.pixels.begin(), image.pixels.end(), dimmer);
    const auto place = peak - image.pixels.begin();
    const vec3 axis =
        directionOfTexel(image, static_cast<int>(place % image.width), static_cast<int>(place / image.width));
    const float reach = std::max(sunReach, 1.5f * pi / static_cast<float>(image.height));

    std::vector<Texel> ring = texelsAround(image, axis, reach, 2 * reach);
    if (ring.empty()) return std::nullopt;
    // The upper quartile, because at sunset half of the ring is dark ground.
    const auto typical = ring.begin() + static_cast<ptrdiff_t>(ring.size() * 3 / 4);
    std::nth_element(ring.begin(), typical, ring.end(),
                     [](const Texel& a, const Texel& b) { return dimmer(*a.radiance, *b.radiance); });
    const float surroundings = luminance(*typical->radiance);
    if (luminance(*peak) <= hardContrast * surroundings) return std::nullopt;

    const vec3 ceiling(8 * surroundings);  // Leaves the glow around the sun in the picture.
    const std::vector<Texel> disc = texelsAround(image, axis, 0, reach);
    vec3 irradiance(0);
    vec3 direction(0);
    for (const Texel& texel : disc) {
        const vec3 excess = glm::max(*texel.radiance - ceiling, 0.0f) * texel.solidAngle;
        irradiance += excess;
        direction += texel.direction * luminance(excess);
    }
    if (!(luminance(irradiance) > leastShare * totalLight(image)) || !std::isfinite(luminance(irradiance)))
        return std::nullopt;

    // The radius of an even disc as bright as the peak that gives this light.
    const float radius = std::sqrt(luminance(irradiance) / (pi * luminance(*peak)));
    for (const Texel& texel : disc) *texel.radiance = glm::min(*texel.radiance, ceiling);
    return Sun{directionOr(direction, axis), irradiance, std::max(radius, Sun().angularRadius)};
}

}  // namespace

Sky loadSky(const Path& file) {
    Sky sky{readRadianceImage(file)};
    sky.sun = separateSun(sky.radiance);
    return sky;
}

vec3 equirectangularDirection(vec2 uv) {
    const float azimuth = (uv.x - 0.5f) * 2 * pi;
    const float ring = std::sin(uv.y * pi);
    return {ring * std::cos(azimuth), std::cos(uv.y * pi), ring * std::sin(azimuth)};
}

}  // namespace mirrorbox
