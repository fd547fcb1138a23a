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

vec3 childInFace(ivec2 cell) {
    return intoFace(face, unpackPlane(child(cell)));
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

    // Three tries: parallel to the middle surface, which is exact on a wall; through the four corners, which cuts
    // across a room's edge; and parallel to the face, which always works.
    vec2 high = low + 2.0 / cells;
    ivec2 first = cell * children;
    int most = children - 1;
    vec4 corners = vec4(
        atCorners(childInFace(first), low, high).x, atCorners(childInFace(first + ivec2(most, 0)), low, high).y,
        atCorners(childInFace(first + ivec2(0, most)), low, high).z, atCorners(childInFace(first + most), low, high).w);
    vec2 slope = vec2(dot(corners, vec4(-1, 1, -1, 1)), dot(corners, vec4(-1, -1, 1, 1))) * (0.25 * cells);
    vec3 middle = vec3(0.5 * (low + high), 1);
    vec3 chord = vec3(slope, dot(corners, vec4(0.25)) - dot(slope, middle.xy));
    uint square = packPlaneNormal(outOfFace(face, vec3(0, 0, 1)));
    uvec3 normals = uvec3(child(first + children / 2) & 0xffff, packPlaneNormal(outOfFace(face, chord)), square);
    mat3 tries;
    for (int i = 0; i < 3; ++i) {
        if (largestOf(-atCorners(intoFace(face, planeNormal(normals[i])), low, high)) > -1) normals[i] = square;
        tries[i] = intoFace(face, planeNormal(normals[i]));
    }

    vec3 scales = vec3(0);
    for (int i = 0; i < children * children; ++i) {
        ivec2 part = ivec2(i & most, i >> findLSB(children));
        vec2 corner = low + side * part;
        vec4 nearness = atCorners(childInFace(first + part), corner, corner + side);
        scales = max(scales,
                     vec3(largestOf(nearness / atCorners(tries[0], corner, corner + side)),
                          largestOf(nearness / atCorners(tries[1], corner, corner + side)), largestOf(nearness) / 127));
    }
    vec3 nearest = scales * (middle * tries);
    int best = nearest.x <= min(nearest.y, nearest.z) ? 0 : (nearest.y <= nearest.z ? 1 : 2);
    imageStore(planes, planeTexel(level, face, cell, resolutionLog2),
               uvec4(scales.z > 0 ? packPlane(normals[best], scales[best]) : 0));
}
