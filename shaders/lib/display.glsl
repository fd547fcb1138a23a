// From radiance to display colours.

// Khronos PBR Neutral, from its specification.
vec3 toneMapped(vec3 color) {
    const float f90 = 0.04;
    const float knee = 0.8 - f90;
    float least = min(color.r, min(color.g, color.b));
    color -= least <= 2 * f90 ? least - least * least / (4 * f90) : f90;
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float compressed = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    return mix(vec3(compressed), color * (compressed / peak), 1 / (0.15 * (peak - compressed) + 1));
}

vec3 srgbFromLinear(vec3 c) {
    return mix(12.92 * c, 1.055 * pow(max(c, 1e-6), vec3(1 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
}
