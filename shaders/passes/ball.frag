#version 460
// A chrome ball that shows one cube as it was captured.
#include "lib/bindings.glsl"

layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;

void main() {
    vec3 mirrored = reflect(-towardEye(view.ball.xyz - view.eye), unit(normal));
    float mip = 0.5 * log2(0.5 * length(fwidth(mirrored)) * probeSet.resolution + 1e-6);
    color = vec4(sampleProbeCube(view.cube, mirrored, mip), 0);
}
