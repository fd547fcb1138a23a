#version 460
// One GGX mip, by filtered importance sampling (Křivánek and Colbert 2008) from samples that the host worked out.
#include "lib/base.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant) uniform Constants {
    int size;
    int firstSample;
    int sampleCount;
};
layout(binding = 0) uniform samplerCube source;
layout(binding = 1) uniform samplerBuffer samples;  // A direction about +Z, as long as its weight, and a source mip.
layout(binding = 2) writeonly buffer Packed {
    uint packed[];
};

void main() {
    ivec3 id = ivec3(gl_GlobalInvocationID);
    mat3 frame = frameAround(normalize(faceDirection(id.z, (id.xy + 0.5) / size)));
    vec3 sum = vec3(0);
    int i = 0;
    do {
        vec4 tap = texelFetch(samples, firstSample + i);
        sum += length(tap.xyz) * textureLod(source, frame * tap.xyz, tap.w).rgb;
    } while (++i < sampleCount);
    packed[(id.z * size + id.y) * size + id.x] = packRgb9e5(sum);
}
