#version 460
// A cube as a cross, seen from inside: -X, -Z, +X and +Z side by side, with +Y above and -Y below the second.
#include "lib/display.glsl"

layout(push_constant) uniform Constants {
    float gain;
    float layer;
    float mip;
};
layout(binding = 0) uniform Exposure {
    float exposure;
};
layout(binding = 1) uniform samplerCubeArray cubes;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    ivec2 tile = ivec2(uv * vec2(4, 3));
    vec2 p = 2 * fract(uv * vec2(4, 3)) - 1;
    const vec3 around[4] = {vec3(-1, -p.y, -p.x), vec3(p.x, -p.y, -1), vec3(1, -p.y, p.x), vec3(-p.x, -p.y, 1)};
    vec3 direction = tile.y == 0 ? vec3(p.x, 1, -p.y) : (tile.y == 2 ? vec3(p.x, -1, p.y) : around[tile.x]);
    vec3 shown = srgbFromLinear(toneMapped(textureLod(cubes, vec4(direction, layer), mip).rgb * (exposure * gain)));
    color = tile.y == 1 || tile.x == 1 ? vec4(shown, 1) : vec4(0);
}
