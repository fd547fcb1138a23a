#version 460
#include "lib/display.glsl"

const int showRadiance = 0;
const int showColors = 1;
const int showError = 2;
layout(constant_id = 0) const int show = showRadiance;

layout(push_constant) uniform Constants {
    float gain;
};
layout(binding = 0) uniform Exposure {
    float exposure;
};
layout(binding = 1) uniform sampler2D radiance;
layout(binding = 2) uniform sampler2D errorMap;
layout(location = 0) out vec4 color;

void main() {
    vec3 value = texelFetch(radiance, ivec2(gl_FragCoord.xy), 0).rgb;
    vec3 shown = srgbFromLinear(show == showRadiance ? toneMapped(value * (exposure * gain)) : value);
    if (show == showError) {
        vec4 error = texture(errorMap, gl_FragCoord.xy / textureSize(radiance, 0));
        shown = mix(shown, error.rgb * min(shown.g / 0.58, 1), error.a);  // The grey under it gives the relief.
    }
    // Under half a step of Roberts's R2 sequence: gradients do not band, and flat colours stay exact.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    color = vec4(shown + (show == showRadiance ? dither * (0.9 / 255) : 0), 1);
}
