// Smooth, repeatable noise, for the built-in sky and for textures made in code.
#pragma once

#include <cstdint>

#include "engine/core/math.h"

namespace mirrorbox {

/// A number in [0, 1) that depends only on the arguments.
inline float hashed(ivec2 cell, uint32_t seed) {
    uint32_t bits =
        static_cast<uint32_t>(cell.x) * 0x9e3779b1u + static_cast<uint32_t>(cell.y) * 0x85ebca77u + seed * 0xc2b2ae3du;
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return static_cast<float>(bits >> 8) / (1 << 24);
}

/// Octaves of gradient noise (Perlin 2002), each twice as fine and half as strong, mostly within -0.5 to 0.5. The first
/// has `cells` across the unit square, and the whole repeats with that square.
inline float fractalNoise(vec2 point, ivec2 cells, int octaves, uint32_t seed) {
    float sum = 0;
    for (int octave = 0; octave < octaves; ++octave, cells *= 2) {
        const vec2 scaled = glm::fract(point) * vec2(cells);
        const ivec2 cell(scaled);
        const vec2 t = scaled - vec2(cell);
        const auto corner = [&](int x, int y) {
            const float random = hashed((cell + ivec2(x, y)) % cells, seed * 16 + octave);
            return glm::dot(2.0f * vec2(random, glm::fract(random * 4096)) - 1.0f, t - vec2(x, y));
        };
        const vec2 ease = t * t * t * (t * (6.0f * t - 15.0f) + 10.0f);
        sum += glm::mix(glm::mix(corner(0, 0), corner(1, 0), ease.x), glm::mix(corner(0, 1), corner(1, 1), ease.x),
                        ease.y) /
               static_cast<float>(1 << octave);
    }
    return sum;
}

}  // namespace mirrorbox
