// The forward pass's descriptors and switches, and the probe library hooked up to them. engine/render/forward_pass.cpp
// lists the same.
#include "lib/base.glsl"
#include "lib/planes.glsl"
#include "lib/view.glsl"

layout(constant_id = 0) const int features = 0;
layout(constant_id = 1) const int viewShown = viewShaded;
layout(constant_id = 2) const int tierSwitch = tierFade;
layout(constant_id = 3) const int lodSwitch = lodExplicit;
layout(constant_id = 4) const int blendSwitch = blendVisible;
layout(constant_id = 5) const int parallaxSwitch = parallaxDepth;
layout(constant_id = 6) const int sampleCount = 1;

bool has(int feature) {
    return (features & feature) != 0;
}

layout(binding = 0) uniform EnvironmentBlock {
    Environment environment;
};
layout(binding = 1) uniform ProbeBlock {
    ProbeSet probeSet;
};
layout(binding = 2) uniform usamplerBuffer probeGridWords;
layout(binding = 3) uniform samplerCubeArray cubes;                // The sky's, then the probes'.
layout(binding = 4, r32ui) uniform readonly uimage2DArray planes;  // A software driver loads faster than it fetches.
layout(binding = 5) uniform sampler3D irradianceGrids;
layout(binding = 6) uniform usamplerBuffer lightGridWords;
layout(binding = 7) uniform samplerBuffer lightRecords;
layout(binding = 8) uniform sampler2DArrayShadow shadowAtlas;
layout(binding = 9) uniform sampler2D splitSum;
layout(binding = 10) uniform sampler2D skyImage;

int planeResolutionLog2 = probeSet.mipCount + 2;  // Read once, and not at each step of a ray.

#define PROBE_SET probeSet
#define PROBE_GRID environment.probeGrid

uint probeGridWord(int index) {
    return texelFetch(probeGridWords, index).x;
}

vec3 sampleProbeCube(int cube, vec3 direction, float mip) {
    return textureLod(cubes, vec4(direction, cube + 1), mip).rgb;
}

vec3 probeSurface(ProbeRecord probe, int level, int face, vec2 uv) {
    ivec2 cell = ivec2(clamp(uv, 0.0, 0.99999) * planeCells(level, 1 << planeResolutionLog2));
    return unpackPlane(imageLoad(planes, ivec3(planeTexel(level, face, cell, planeResolutionLog2), probe.cube)).x);
}

#include "probe/culling.glsl"
#include "probe/sampling.glsl"
#include "probe/visibility.glsl"
#include "probe/march.glsl"
#include "probe/depth.glsl"
