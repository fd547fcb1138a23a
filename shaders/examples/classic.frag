#version 460
// The classic rules in another engine's shader: two includes and two hooks.
#include "probe/records.glsl"

layout(binding = 0) uniform Probes {
    ProbeSet probeSet;
};
#define PROBE_SET probeSet

// Here the sky is the array's first cube.
#ifdef SPLIT_SAMPLER
layout(binding = 1) uniform textureCubeArray cubes;
layout(binding = 2) uniform sampler trilinear;

vec3 sampleProbeCube(int cube, vec3 direction, float mip) {
    return textureLod(samplerCubeArray(cubes, trilinear), vec4(direction, cube + 1), mip).rgb;
}
#else
layout(binding = 1) uniform samplerCubeArray cubes;

vec3 sampleProbeCube(int cube, vec3 direction, float mip) {
    return textureLod(cubes, vec4(direction, cube + 1), mip).rgb;
}
#endif

#include "probe/sampling.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 reflected;
layout(location = 2) in float roughness;
layout(location = 0) out vec4 color;

void main() {
    vec3 ray = normalize(reflected);
    ProbeQuery query = ProbeQuery(position, vec3(0), ray, roughness, length(fwidth(position)), length(fwidth(ray)),
                                  tierCovers, lodBias, blendEqual, parallaxBox);
    color = vec4(classicReflection(query), 1);
}
