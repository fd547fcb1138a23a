#version 460
// Fills a probe's irradiance grid. Each texel of a small mip of its capture, placed by the captured planes, is a
// glowing patch that lights every node.
#include "lib/base.glsl"
#include "lib/irradiance_grid.glsl"
#include "lib/planes.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 8) in;
layout(push_constant) uniform Constants {
    ProbeRecord probe;
    int resolutionLog2;
    int previousCube;
};
layout(binding = 0) uniform sampler2DArray source;
layout(binding = 1) uniform usampler2D planes;
layout(binding = 2) uniform sampler3D previous;                // What lit this capture.
layout(binding = 3, rgba16f) uniform writeonly image3D grids;  // For share_irradiance.comp.

const int patchesLog2 = 3;
const int patches = 1 << patchesLog2;  // Across a face.
const int patchCount = 6 * patches * patches;
const int nodeCount = irradianceNodes.x * irradianceNodes.y * irradianceNodes.z;
shared vec4 gained[nodeCount];

// In the box's frame and in units of its size, from the capture point.
struct Patch {
    vec3 position;
    vec3 area;  // Along its normal, away from the capture point.
    vec4 radiance;
};

shared Patch allPatches[patchCount];

Patch patchAt(int index, mat3 boxFromWorld, vec3 capture, vec3 halfSize, float unitLength) {
    ivec3 texel = ivec3(index & (patches - 1), index >> patchesLog2 & (patches - 1), index >> 2 * patchesLog2);
    int shift = resolutionLog2 - patchesLog2;
    uint bits = texelFetch(planes, planeTexel(0, texel.z, (texel.xy << shift) + (1 << shift - 1), resolutionLog2), 0).x;
    vec3 along = boxFromWorld * faceDirection(texel.z, (texel.xy + 0.5) / patches);
    vec3 plane = boxFromWorld * unpackPlane(bits) * unitLength;

    // Light from beyond the box comes in through it: the sky, at a window.
    vec3 side = mix(vec3(1), vec3(-1), lessThan(along, vec3(0)));
    vec3 walls = side / max(1.02 * halfSize - side * capture, 0.05);
    vec3 exits = walls * along;
    float first = max(exits.x, max(exits.y, exits.z));
    if (first > dot(plane, along)) plane = walls * step(first, exits);

    float depth = 1 / max(dot(plane, along), 0.1);
    float volume = 4.0 / (patches * patches) * depth * depth * depth;  // Three times its pyramid's.
    return Patch(along * depth, plane * volume, texelFetch(source, texel, shift - 1));
}

void main() {
    ivec3 node = ivec3(gl_LocalInvocationID);
    float unitLength = length(probe.halfSize);
    mat3 boxFromWorld =
        mat3(intoBox(probe, vec3(1, 0, 0)), intoBox(probe, vec3(0, 1, 0)), intoBox(probe, vec3(0, 0, 1)));
    vec3 halfSize = probe.halfSize / unitLength;
    vec3 capture = boxFromWorld * (probe.capture - probe.center) / unitLength;
    vec3 here = (2.0 * node / (irradianceNodes - 1) - 1) * irradianceSpan * halfSize - capture;

    for (uint i = gl_LocalInvocationIndex; i < patchCount; i += nodeCount) {
        allPatches[i] = patchAt(int(i), boxFromWorld, capture, halfSize, unitLength);
    }
    barrier();

    vec4 sums[6] = vec4[](vec4(0), vec4(0), vec4(0), vec4(0), vec4(0), vec4(0));
    vec3 totalsUp = vec3(1e-20);
    vec3 totalsDown = vec3(1e-20);
    for (int i = 0; i < patchCount; ++i) {
        Patch p = allPatches[i];
        vec3 toPatch = p.position - here;
        vec3 direction = unit(toPatch);
        // A disc's form factor (Wallace et al. 1989), and a little of the capture point's own view for the nodes that
        // face no patch.
        vec3 lit = direction * (max(dot(p.area, direction), 0) / (dot(toPatch, toPatch) + length(p.area) / pi));
        vec3 prior = unit(p.position) * (0.04 / (patches * patches));
        vec3 up = max(lit, 0) + max(prior, 0);
        vec3 down = max(-lit, 0) + max(-prior, 0);
        for (int axis = 0; axis < 3; ++axis) {
            sums[2 * axis] += up[axis] * p.radiance;
            sums[2 * axis + 1] += down[axis] * p.radiance;
        }
        totalsUp += up;
        totalsDown += down;
    }

    // Dividing by the weights fills in what the capture point could not see.
    vec4 gain = vec4(0);
    for (int direction = 0; direction < 6; ++direction) {
        sums[direction] /= (direction & 1) == 0 ? totalsUp[direction / 2] : totalsDown[direction / 2];
        vec3 before = texelFetch(previous, ivec3(irradianceTexel(previousCube, direction, node)), 0).rgb;
        gain += sums[direction] - vec4(before, 0);
    }
    gained[gl_LocalInvocationIndex] = gain / (6 * nodeCount);
    for (uint stride = nodeCount / 2; stride > 0; stride /= 2) {
        barrier();
        if (gl_LocalInvocationIndex < stride)
            gained[gl_LocalInvocationIndex] += gained[gl_LocalInvocationIndex + stride];
    }
    barrier();

    // The light that this pass gained will go on bouncing: add that geometric series now, evenly (the ambient term of
    // Cohen et al. 1988). The weakest channel's albedo keeps it from overshooting.
    float albedo = min(gained[0].a, 0.85);
    vec3 later = gained[0].rgb * albedo / (1 - albedo);
    float weight = nearness(probe, probe.capture + unitLength * here * boxFromWorld) * (unitLength * unitLength);
    for (int direction = 0; direction < 6; ++direction) {
        vec3 irradiance = clamp(sums[direction].rgb + later, 0, largestRadiance);
        imageStore(grids, ivec3(irradianceTexel(probe.cube, direction, node)),
                   vec4(irradiance, min(weight, largestRadiance)));
    }
}
