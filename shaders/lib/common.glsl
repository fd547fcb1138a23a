// Small formulas that several passes and the host use; valid as GLSL and C++.
#ifndef COMMON_GLSL
#define COMMON_GLSL

// Two axes at right angles to a unit vector (Duff et al. 2017), and the vector.
PROBE_INLINE mat3 frameAround(vec3 n) {
    float side = n.y < 0.0f ? -1.0f : 1.0f;
    float a = -1.0f / (side + n.y);
    float b = n.z * n.x * a;
    return mat3(vec3(side * b, -side * n.z, 1.0f + side * n.z * n.z * a), vec3(side + n.x * n.x * a, -n.x, b), n);
}

// VK_FORMAT_E5B9G9R9_UFLOAT_PACK32, as "RGB to Shared Exponent Conversion" in the Vulkan specification has it.
PROBE_INLINE uint packRgb9e5(vec3 color) {
    color = clamp(color, 0.0f, largestRadiance);
    // Adding half a step first carries into the exponent where rounding would.
    uint bits = floatBitsToUint(max(max(color.x, color.y), max(color.z, 1.0f / 65536.0f))) + (1u << 14);
    uint exponent = (bits >> 23) - 111u;
    uvec3 mantissa = uvec3(color * uintBitsToFloat((151u - exponent) << 23) + 0.5f);
    return exponent << 27 | mantissa.z << 18 | mantissa.y << 9 | mantissa.x;
}

// Trowbridge and Reitz's distribution, times pi (Walter et al. 2007).
PROBE_INLINE float ggxTimesPi(float NoH, float alpha) {
    float k = alpha / ((1.0f - NoH) * (1.0f + NoH) + NoH * NoH * alpha * alpha);
    return k * k;
}

// The half vector's cosine below which a part `u` of the distribution lies.
PROBE_INLINE float ggxCosine(float u, float alpha) {
    return sqrt((1.0f - u) / (1.0f + (alpha * alpha - 1.0f) * u));
}

// Height-correlated Smith masking over 4 NoL NoV (Heitz 2014).
PROBE_INLINE float smithVisibility(float NoV, float NoL, float alpha) {
    float a2 = alpha * alpha;
    return 0.5f / max(NoL * sqrt(NoV * NoV * (1.0f - a2) + a2) + NoV * sqrt(NoL * NoL * (1.0f - a2) + a2), 1e-6f);
}

// A rough non-metal's reflection is faint, and so blurred that its irradiance can stand in for this part of it.
PROBE_INLINE float mattePart(float roughness, vec3 f0) {
    return smoothstep(0.6f, 0.8f, roughness) * (1.0f - smoothstep(0.08f, 0.16f, max(f0.x, max(f0.y, f0.z))));
}

// Schlick 1994.
PROBE_INLINE float fresnelWeight(float VoH) {
    float m = clamp(1.0f - VoH, 0.0f, 1.0f);
    return m * m * m * m * m;
}

#endif
