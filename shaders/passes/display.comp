#version 460
// One pane of the picture.
#include "lib/base.glsl"
#include "lib/display.glsl"

layout(local_size_x = 32, local_size_y = 8) in;
layout(constant_id = 0) const int viewShown = viewShaded;
layout(push_constant) uniform Constants {
    ivec2 columns;  // The first and the end.
    float gain;
};
layout(binding = 0) uniform Exposure {
    float exposure;
};
layout(binding = 1, rgba16f) uniform readonly image2D radiance;
layout(binding = 2) uniform sampler2D errorMap;
layout(binding = 3, rgba8) uniform writeonly image2D picture;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID) + ivec2(columns.x, 0);
    ivec2 size = imageSize(radiance);
    if (pixel.x >= columns.y || pixel.y >= size.y) return;
    vec3 value = imageLoad(radiance, pixel).rgb;
    bool lit = showsRadiance(viewShown);
    vec3 shown = srgbFromLinear(lit ? toneMapped(value * (exposure * gain)) : value);
    if (viewShown == viewError) {
        vec4 error = textureLod(errorMap, (pixel + 0.5) / size, 0);
        shown = mix(shown, error.rgb * min(shown.g / 0.58, 1), error.a);  // The grey under it gives the relief.
    }
    // Under half a step of Roberts's R2 sequence: gradients do not band, and flat colours stay exact.
    float dither = fract(dot(vec2(pixel), vec2(0.7548777, 0.5698403))) - 0.5;
    imageStore(picture, pixel, vec4(shown + (lit ? dither * (0.9 / 255) : 0), 1));
}
