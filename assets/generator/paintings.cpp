#include "assets/generator/paintings.h"

#include <array>

#include "assets/generator/textures.h"
#include "engine/scene/noise.h"

namespace mirrorbox::demos {
namespace {

using glm::mix;
using glm::smoothstep;

/// Each style maps a point, (0, 0) in the middle and 1 high, to a colour.
class Canvas {
public:
    Canvas(int number, float aspect) : seed_(number), half_(aspect / 2, 0.5f) {
        constexpr std::array<std::array<uint32_t, 5>, 4> palettes{{{0xb5281c, 0xe8742a, 0xf2c14e, 0xf1e6cf, 0x2a1a2e},
                                                                   {0x14306b, 0xf0e7d3, 0xe3a72f, 0xc8412b, 0x3f8fb0},
                                                                   {0xf0dfc0, 0xdd6b4d, 0x1f5c5c, 0xeab64a, 0x20242e},
                                                                   {0x1b2a55, 0x2f6f9f, 0x9ccbc6, 0xf3e9d2, 0xe5893d}}};
        for (size_t i = 0; i < colors_.size(); ++i) colors_[i] = paint(palettes[number % palettes.size()][i]);
    }

    vec3 at(vec2 uv) const {
        constexpr std::array styles{&Canvas::fields, &Canvas::discs, &Canvas::quarters, &Canvas::currents,
                                    &Canvas::hills};
        const auto style = styles[seed_ % styles.size()];
        const vec2 point = (2.0f * uv - 1.0f) * half_;
        constexpr float blur = 0.0006f;  // Two samples soften the hard edges.
        const float brush = 0.2f * noise(point, {30, 7}, 4) + 0.1f * noise(point, ivec2(110), 1);
        return ((this->*style)(point - blur) + (this->*style)(point + blur)) * 0.45f * (1 + brush);
    }

private:
    float noise(vec2 point, ivec2 cells, int octaves) const {
        return fractalNoise(point / 2.0f, 2 * cells, octaves, seed_);
    }
    vec3 band(float position) const { return colors_[static_cast<size_t>(glm::mod(position, 5.0f)) % 5]; }

    vec3 fields(vec2 point) const {
        const auto field = [&](float middle, float halfHeight) {
            const vec2 outside = glm::abs(point - vec2(0, middle)) - vec2(half_.x - 0.055f, halfHeight);
            return smoothstep(0.014f, -0.014f, glm::max(outside.x, outside.y) + 0.03f * noise(point, ivec2(14), 4));
        };
        const vec3 upper = mix(colors_[0], colors_[2], field(-0.24f, 0.2f));
        return mix(mix(upper, colors_[4], field(0.03f, 0.035f)), colors_[1], field(0.275f, 0.17f));
    }

    vec3 discs(vec2 point) const {
        const vec2 first = point - vec2(-0.06f, -0.15f);
        const vec2 second = point - vec2(0.13f, 0.27f);
        const bool inSecond = glm::length(second) < 0.24f;
        const vec2 from = inSecond ? second : first;
        return band(glm::length(from) / (inSecond ? 0.06f : 0.075f) + (from.x > 0.3f * from.y ? 2.0f : 0.0f));
    }

    vec3 quarters(vec2 point) const {
        const vec2 scaled = (point + half_) / (2.0f * half_) * glm::round(half_ * 8.0f);
        const ivec2 cell(scaled);
        const vec2 corner = glm::round(vec2(hashed(cell, 3), hashed(cell, 4)));
        const float ground = 5 * hashed(cell, seed_);
        return band(glm::distance(glm::fract(scaled), corner) < 1 ? ground + 1 + glm::floor(3 * hashed(cell, 5))
                                                                  : ground);
    }

    vec3 currents(vec2 point) const {
        const vec2 bent = point + 0.35f * vec2(noise(point, ivec2(2), 2), noise(point + 0.7f, ivec2(2), 2));
        const float level = 11 * bent.y + 5 * bent.x + 4 * noise(bent, ivec2(3), 1);
        return mix(band(level), band(level + 1), 0.35f * glm::fract(level));
    }

    vec3 hills(vec2 point) const {
        vec3 result =
            glm::distance(point, vec2(0.1f, -0.2f)) < 0.13f ? colors_[0] : mix(colors_[3], colors_[2], point.y + 0.5f);
        for (int ridge = 0; ridge < 4; ++ridge) {
            const auto step = static_cast<float>(ridge);
            const float crest = 0.13f * step - 0.06f + 0.22f * noise({point.x, 0.37f * step + 0.1f}, ivec2(2), 2);
            if (point.y > crest)
                result = mix(colors_[1], colors_[4], glm::min(1.0f, std::sqrt(step / 3))) * (1 + point.y - crest);
        }
        return result;
    }

    uint32_t seed_;
    vec2 half_;
    std::array<vec3, 5> colors_{};
};

}  // namespace

ByteImage painting(int number, vec2 metres) {
    const Canvas canvas(number, metres.x / metres.y);
    return paintImage(ivec2(metres * 280.0f), [&](vec2 uv) { return canvas.at(uv); });
}

}  // namespace mirrorbox::demos
