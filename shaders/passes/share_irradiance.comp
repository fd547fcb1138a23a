#version 460
// Blends the irradiance grids of twin probes into one, which each of them then serves.
#include "lib/base.glsl"
#include "lib/irradiance_grid.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 8) in;  // A group is one direction.
layout(push_constant) uniform Constants {
    ivec2 twins;  // The first and the end, in `cubes`.
};
layout(binding = 0) uniform isamplerBuffer cubes;
layout(binding = 1) uniform sampler3D own;  // Alpha is the probe's weight at that node.
layout(binding = 2, rgba16f) uniform writeonly image3D served;

ivec3 texelOf(int twin) {
    return ivec3(irradianceTexel(texelFetch(cubes, twin).x, int(gl_WorkGroupID.x), gl_LocalInvocationID));
}

void main() {
    vec4 sum = vec4(0);
    for (int twin = twins.x; twin < twins.y; ++twin) {
        vec4 irradiance = texelFetch(own, texelOf(twin), 0);
        sum += irradiance.a * vec4(irradiance.rgb, 1);
    }
    for (int twin = twins.x; twin < twins.y; ++twin) imageStore(served, texelOf(twin), sum / max(sum.a, 1e-20));
}
