#version 460
// For each cell of one level, a plane in front of all those of the level below; see probe/march.glsl.
#include "lib/base.glsl"
#include "lib/planes.glsl"

layout(local_size_x = 32) in;
layout(push_constant) uniform Constants {
    int level;
    int resolutionLog2;
};
layout(binding = 0) uniform usampler2D below;
layout(binding = 1, r32ui) uniform writeonly uimage2D planes;  // The same image.

int face;

uint child(ivec2 cell) {
    return texelFetch(below, planeTexel(level - 1, face, cell, resolutionLog2), 0).x;
}

// A plane's inverse depth is linear across a face, so its values at a square's four corners bound it.
vec4 atCorners(vec3 inFace, vec2 low, vec2 high) {
    return inFace.x * vec4(low.x, high.x, low.x, high.x) + inFace.y * vec4(low.yy, high.yy) + inFace.z;
}

float largestOf(vec4 v) {
    return max(max(v.x, v.y), max(v.z, v.w));
}

void main() {
    int cells = planeCells(level, 0);
    int children = planeCells(level - 1, 1 << resolutionLog2) / cells;
    int id = int(gl_GlobalInvocationID.x);
    face = id / (cells * cells);
    ivec2 cell = ivec2(id % cells, id / cells % cells);
    vec2 low = 2.0 * cell / cells - 1;
    float side = 2.0 / (cells * children);

    // Two tries: parallel to the middle surface, which is exact on a wall, and parallel to the face.
    uint square = packPlaneNormal(outOfFace(face, vec3(0, 0, 1)));
    uint slanted = child(cell * children + children / 2) & 0xffff;
    if (largestOf(-atCorners(intoFace(face, planeNormal(slanted)), low, low + 2.0 / cells)) > -1) slanted = square;
    vec3 slant = intoFace(face, planeNormal(slanted));

    vec2 scales = vec2(0);
    for (int i = 0; i < children * children; ++i) {
        ivec2 part = ivec2(i & (children - 1), i >> findLSB(children));
        vec2 corner = low + side * part;
        vec4 nearness = atCorners(intoFace(face, unpackPlane(child(cell * children + part))), corner, corner + side);
        scales =
            max(scales, vec2(largestOf(nearness / atCorners(slant, corner, corner + side)), largestOf(nearness) / 127));
    }
    bool slantIsTighter = scales.x * dot(slant, vec3(low + 1.0 / cells, 1)) < scales.y * 127;
    uint plane = packPlane(slantIsTighter ? slanted : square, slantIsTighter ? scales.x : scales.y);
    imageStore(planes, planeTexel(level, face, cell, resolutionLog2), uvec4(scales.y > 0 ? plane : 0));
}
