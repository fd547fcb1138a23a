#version 460
// A sphere from no buffers: `sides` x `sides` / 2 quads.
#include "lib/base.glsl"
#include "lib/view.glsl"

const int sides = 32;
const ivec2 corners[6] = {ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 0), ivec2(1, 1), ivec2(0, 1)};

layout(location = 0) out vec3 normal;

void main() {
    int quad = gl_VertexIndex / 6;
    vec2 angles = (ivec2(quad % sides, quad / sides) + corners[gl_VertexIndex % 6]) * (2 * pi / sides);
    normal = vec3(cos(angles.x) * sin(angles.y), cos(angles.y), sin(angles.x) * sin(angles.y));
    gl_Position = view.clipFromOffset * vec4(view.ball.xyz - view.eye + view.ball.w * normal, 1);
}
