#version 460
// Turns a capture's strip of faces into the cube's first mip, and halves it as the source for the others.
#include "lib/base.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant) uniform Constants {
    int resolution;
};
layout(binding = 0) uniform sampler2D strip;
layout(binding = 1, rgba16f) uniform writeonly image2DArray source;
layout(binding = 2) writeonly buffer Packed {
    uvec2 packedPairs[];
};

void main() {
    ivec3 id = ivec3(gl_GlobalInvocationID);
    ivec2 at = ivec2(2 * id.x, 2 * id.y + id.z * resolution);
    vec4 sum = vec4(0);
    for (int row = 0; row < 2; ++row) {
        vec4 left = texelFetch(strip, at + ivec2(0, row), 0);
        vec4 right = texelFetch(strip, at + ivec2(1, row), 0);
        packedPairs[(at.y + row) * (resolution >> 1) + id.x] = uvec2(packRgb9e5(left.rgb), packRgb9e5(right.rgb));
        sum += left + right;
    }
    imageStore(source, id, min(sum / 4, largestRadiance));
}
