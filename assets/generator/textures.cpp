#include "assets/generator/textures.h"

#include <tbb/parallel_for.h>

#include "engine/scene/noise.h"

namespace mirrorbox::demos {
namespace {

using glm::mix;
using glm::smoothstep;

ByteImage imageOf(ivec2 size, const std::function<vec3(vec2)>& valueAt) {
    ByteImage image(size.x, size.y);
    tbb::parallel_for(0, size.y, [&](int y) {
        for (int x = 0; x < size.x; ++x) {
            const vec3 value = glm::clamp(valueAt((vec2(x, y) + 0.5f) / vec2(size)), 0.0f, 1.0f);
            image.at(x, y) = glm::u8vec4(glm::round(value * 255.0f), 255);
        }
    });
    return image;
}

/// One slab of a regular layout.
struct Slab {
    ivec2 index;
    vec2 shift;    ///< Random, so that each slab shows another part of the stone.
    float inside;  ///< 0 in a joint, 1 on the slab.
};

Slab slabAt(vec2 uv, ivec2 count, float joint, float stagger = 0) {
    vec2 scaled = uv * vec2(count);
    scaled.x += stagger * glm::floor(scaled.y);
    const ivec2 index = ivec2(scaled) % count;
    const vec2 toEdge = (0.5f - glm::abs(glm::fract(scaled) - 0.5f)) / vec2(count);
    return {index, {hashed(index, 1), hashed(index, 2)}, smoothstep(0.0f, joint, glm::min(toEdge.x, toEdge.y))};
}

/// The nearest of one random point in each of `count` by `count` cells.
struct Chip {
    ivec2 index{0};
    float toEdge = 0;  ///< Grows with the distance from the next point's ground.
};

Chip chipAt(vec2 uv, int count, uint32_t seed) {
    const vec2 scaled = glm::fract(uv) * static_cast<float>(count);
    Chip chip;
    vec2 nearest(infinity);  // And the second nearest.
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const ivec2 cell = ivec2(scaled) + ivec2(neighbour % 3 - 1, neighbour / 3 - 1);
        const ivec2 index = (cell + count) % count;
        const float distance = glm::distance(scaled, vec2(cell) + vec2(hashed(index, seed), hashed(index, seed + 1)));
        if (distance < nearest.x) chip.index = index;
        nearest = {glm::min(nearest.x, distance), glm::clamp(distance, nearest.x, nearest.y)};
    }
    chip.toEdge = nearest.y - nearest.x;
    return chip;
}

vec2 warped(vec2 uv, int cells, int octaves, float amount) {
    return uv + amount * vec2(fractalNoise(uv, ivec2(cells), octaves, 11), fractalNoise(uv, ivec2(cells), octaves, 12));
}

vec3 marbleAt(vec2 uv, vec3 body, vec3 veins) {
    const vec2 point = warped({uv.x + uv.y, uv.y}, 5, 6, 0.09f);
    const float broad = glm::abs(fractalNoise(point, {7, 2}, 2, 3));
    const float fine = glm::abs(fractalNoise(point, {15, 7}, 3, 4));
    const float patches = smoothstep(-0.3f, 0.4f, fractalNoise(uv, ivec2(6), 3, 5));
    const float vein = patches * (0.55f * std::exp(-110 * broad) + 0.12f * std::exp(-14 * broad)) +
                       (1.1f - patches) * 0.22f * std::exp(-80 * fine);
    return mix(body * (1 + 0.25f * fractalNoise(point, {12, 6}, 5, 6)), veins, vein);
}

vec3 woodAt(vec2 uv) {
    const float rings = glm::fract(26 * uv.y + 3.5f * fractalNoise(uv, {2, 7}, 3, 21));
    const float fibres = fractalNoise(uv, {6, 150}, 2, 22);
    const float dark = 0.5f * smoothstep(0.3f, 0.9f, rings) * smoothstep(1.0f, 0.9f, rings) + 0.55f * fibres + 0.2f;
    return mix(paint(0xd9b588), paint(0x94683c), dark) * (1 + 0.3f * fractalNoise(uv, {2, 9}, 2, 23));
}

}  // namespace

vec3 paint(uint32_t srgb) {
    const auto channel = [&](int shift) { return linearFromSrgb(static_cast<float>(srgb >> shift & 255) / 255); };
    return {channel(16), channel(8), channel(0)};
}

ByteImage paintImage(ivec2 size, const std::function<vec3(vec2)>& colorAt) {
    return imageOf(size, [&](vec2 uv) {
        const vec3 color = glm::max(colorAt(uv), 0.0f);
        return mix(1.055f * glm::pow(color, vec3(1 / 2.4f)) - 0.055f, 12.92f * color,
                   glm::lessThan(color, vec3(0.0031308f)));
    });
}

ByteImage marbleTexture(vec3 body, vec3 veins) {
    return paintImage(ivec2(512), [&](vec2 uv) { return marbleAt(uv, body, veins); });
}

ByteImage chequerTexture() {
    return paintImage(ivec2(1536), [](vec2 uv) {
        const Slab slab = slabAt(uv, ivec2(4), 0.0009f);
        const vec2 point = (slab.shift.x < 0.5f ? uv : vec2(uv.y, -uv.x)) + slab.shift;
        const vec3 stone = (slab.index.x + slab.index.y) % 2 == 0 ? marbleAt(point, paint(0x14191a), paint(0x66716e))
                                                                  : marbleAt(point, paint(0x7e7d79), paint(0x262626));
        return mix(paint(0x38342e), stone * (0.9f + 0.2f * slab.shift.y), slab.inside);
    });
}

ByteImage terrazzoTexture() {
    const std::array stones{paint(0xd8d0c0), paint(0x9a5238), paint(0x1d1f20), paint(0x5d7466), paint(0xb99a6b)};
    return paintImage(ivec2(1024), [&](vec2 uv) {
        vec3 color = paint(0x4b4642) * (1 + 0.3f * fractalNoise(uv, ivec2(5), 6, 31));
        for (const int count : {150, 56}) {
            const Chip chip = chipAt(uv, count, count);
            const float margin = 0.15f + 0.6f * hashed(chip.index, 32);
            color = mix(color, stones[static_cast<size_t>(hashed(chip.index, 33) * stones.size())],
                        0.8f * smoothstep(margin, margin + 0.06f, chip.toEdge));
        }
        return mix(paint(0xc79a48), color, slabAt(uv, ivec2(1), 0.004f).inside);
    });
}

ByteImage plasterTexture() {
    return paintImage(ivec2(512), [](vec2 uv) {
        return vec3(0.9f + 0.1f * fractalNoise(warped(uv, 6, 3, 0.1f), ivec2(5), 6, 41) +
                    0.03f * fractalNoise(uv, ivec2(90), 2, 42));
    });
}

ByteImage ashlarTexture() {
    return paintImage(ivec2(1024), [](vec2 uv) {
        const Slab slab = slabAt(uv, {4, 8}, 0.0028f, 0.5f);
        const float beds = fractalNoise(uv + slab.shift, {4, 50}, 4, 51);
        const float pores = smoothstep(0.36f, 0.55f, fractalNoise(uv + slab.shift, {60, 220}, 2, 52) + 0.4f * beds);
        const vec3 stone =
            mix(paint(0xbdb19c), paint(0xa2947b), 0.7f * slab.shift.x + 0.6f * beds) * (1 - 0.35f * pores);
        return mix(paint(0x6f6350), stone, slab.inside);
    });
}

ByteImage pavingTexture() {
    return paintImage(ivec2(1024), [](vec2 uv) {
        const Slab slab = slabAt(uv, ivec2(4), 0.003f);
        const float mottle = fractalNoise(uv + slab.shift, ivec2(9), 6, 61);
        const vec3 stone = mix(paint(0x8f897e), paint(0x726e67), 0.7f * slab.shift.y + 0.7f * mottle);
        return mix(paint(0x4d463c), stone * (1 + 0.14f * fractalNoise(uv, ivec2(200), 2, 62)), slab.inside);
    });
}

ByteImage woodTexture() {
    return paintImage(ivec2(768), woodAt);
}

ByteImage parquetTexture() {
    return paintImage(ivec2(1024), [](vec2 uv) {
        const vec2 chevron(uv.x, glm::fract(uv.y + glm::abs(glm::fract(2 * uv.x) - 0.5f) / 2));
        const Slab board = slabAt(chevron, {4, 16}, 0.0022f);
        return woodAt(chevron + board.shift) * paint(0x8f8078) * (0.55f + 0.5f * board.shift.x) *
               (0.3f + 0.7f * board.inside);
    });
}

ByteImage foliageTexture() {
    return paintImage(ivec2(512), [](vec2 uv) {
        const Chip leaf = chipAt(uv, 40, 71);
        const float light = hashed(leaf.index, 72) + fractalNoise(uv, ivec2(7), 3, 73);
        return mix(paint(0x1d3316), paint(0x5b7a30), light * light) *
               (0.35f + 0.65f * smoothstep(0.0f, 0.3f, leaf.toEdge));
    });
}

ByteImage mosaicTexture(vec3 dark, vec3 light, bool underwater) {
    return paintImage(ivec2(1024), [&](vec2 uv) {
        // Under water, the ripples bend the joints and focus the sun into a net of light.
        const Slab tile = slabAt(underwater ? glm::fract(warped(uv, 7, 2, 0.012f)) : uv, ivec2(16), 0.003f);
        const vec3 glaze =
            mix(dark, light, tile.shift.x * tile.shift.y + 0.2f * fractalNoise(uv, ivec2(30), 2, 81) + 0.1f);
        if (!underwater) return mix(paint(0xc9c4b6), glaze, tile.inside);
        const float net = std::exp(-13 * chipAt(warped(uv, 6, 2, 0.09f), 6, 82).toEdge);
        return mix(light, glaze, tile.inside) * (0.8f + 1.1f * net);
    });
}

ByteImage rippleNormals() {
    const auto heightAt = [](vec2 uv) {
        const vec2 point = warped(uv, 4, 1, 0.08f);
        return fractalNoise(point, {6, 9}, 1, 91) + 0.3f * fractalNoise(point, {15, 21}, 1, 92) +
               0.05f * fractalNoise(point, {40, 47}, 1, 93);
    };
    return imageOf(ivec2(768), [&](vec2 uv) {
        constexpr float step = 1e-3f;
        const vec2 slope = (vec2(heightAt(uv + vec2(step, 0)), heightAt(uv - vec2(0, step))) - heightAt(uv)) / step;
        return 0.5f + 0.5f * glm::normalize(vec3(-0.05f * slope, 1));
    });
}

}  // namespace mirrorbox::demos
