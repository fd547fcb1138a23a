// How a probe's captured planes (see probe/visibility.glsl) are stored: 32 bits each, in an image one face wide that
// holds the six faces, then the cells of levels 1 and 2, in reading order.
#ifndef PLANES_GLSL
#define PLANES_GLSL

int planeCells(int level, int resolution) {
    return level == 0 ? resolution : (level == 1 ? planeCells1 : planeCells2);
}

ivec2 planeTexel(int level, int face, ivec2 cell, int resolutionLog2) {
    int resolution = 1 << resolutionLog2;
    int cells = planeCells(level, resolution);
    int first = level == 0 ? 0 : 6 * resolution * resolution + (level == 1 ? 0 : 6 * planeCells1 * planeCells1);
    int index = first + (face * cells + cell.y) * cells + cell.x;
    return ivec2(index & (resolution - 1), index >> resolutionLog2);
}

// The low half is a point on the octahedron (Cigolle et al. 2014), which keeps the axes exact.
uint packPlaneNormal(vec3 n) {
    n /= max(abs(n.x) + abs(n.y) + abs(n.z), 1e-36);
    vec2 folded = n.z < 0 ? (1 - abs(n.yx)) * mix(vec2(1), vec2(-1), lessThan(n.xy, vec2(0))) : n.xy;
    ivec2 steps = ivec2(round(folded * 127));
    return uint(steps.x & 255 | (steps.y & 255) << 8);
}

// 127 times the point on the octahedron.
vec3 planeNormal(uint bits) {
    vec2 folded = vec2(int(bits << 24) >> 24, int(bits << 16) >> 24);
    float z = 127 - abs(folded.x) - abs(folded.y);
    return vec3(folded + mix(vec2(min(z, 0)), vec2(-min(z, 0)), lessThan(folded, vec2(0))), z);
}

// The high half scales the normal: a float of 6 exponent and 10 mantissa bits, from 2^-40, which suits any unit.
const uint planeScaleBias = 87u << 23;

uint packPlane(uint normal, float scale) {
    uint bits = floatBitsToUint(clamp(scale, 1e-12, 8e6)) - planeScaleBias + (1u << 12);
    return bits >> 13 << 16 | normal;
}

// A cleared texel is the sky.
vec3 unpackPlane(uint bits) {
    return planeNormal(bits) * (bits == 0 ? 0.0 : uintBitsToFloat((bits >> 16 << 13) + planeScaleBias));
}

#endif
