// Points and directions that are the same on every machine and in every run.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/core/math.h"

namespace mirrorbox {

/// SplitMix64 (Steele, Lea and Flood, 2014). Neighbouring seeds give unrelated streams, so each job can have its own.
class SeededRandom {
public:
    explicit SeededRandom(uint64_t seed) : state_(seed) {}

    /// From 0 up to, but not including, 1.
    float next() {
        uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return static_cast<float>((bits ^ (bits >> 31)) >> 40) * 0x1p-24f;
    }
    float between(float low, float high) { return glm::mix(low, high, next()); }
    vec3 inCube() { return vec3{next(), next(), next()} - 0.5f; }
    /// Even over the band of the unit sphere between two heights.
    vec3 direction(float lowY = -1, float highY = 1) {
        const float y = between(lowY, highY);
        return onSphere(y, between(0, 2 * pi));
    }

    static vec3 onSphere(float y, float azimuth) {
        const float radius = std::sqrt(1 - y * y);
        return {radius * std::cos(azimuth), y, radius * std::sin(azimuth)};
    }

private:
    uint64_t state_;
};

/// One of `count` directions spread evenly over the sphere, on a Fibonacci spiral.
inline vec3 spreadDirection(int index, int count) {
    const auto i = static_cast<float>(index);
    return SeededRandom::onSphere(1 - (2 * i + 1) / static_cast<float>(count), i * 2.3999632f);
}

/// Points from -0.5 to 0.5, of which any first few fill the cube evenly. The first is its centre. The steps are the
/// inverse powers of the root of x^4 = x + 1.
inline vec3 spreadInCube(int index) {
    return glm::fract(0.5f + static_cast<float>(index) * vec3(0.8191725f, 0.6710436f, 0.5497005f)) - 0.5f;
}

/// The value that `fraction` of the values are below. There must be some.
inline float quantile(std::vector<float> values, float fraction) {
    const auto at = values.begin() + std::lround(fraction * static_cast<float>(values.size() - 1));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

}  // namespace mirrorbox
