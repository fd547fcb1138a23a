#version 460
// The background.
#include "lib/bindings.glsl"

layout(early_fragment_tests) in;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec3 pixelDirection() {
    if (view.orthographic != 0) return view.forward;
    mat3 rows = transpose(mat3(view.clipFromOffset));
    vec2 clip = 2 * uv - 1;
    return unit(view.forward + clip.x * rows[0] / dot(rows[0], rows[0]) + clip.y * rows[1] / dot(rows[1], rows[1]));
}

void main() {
    vec3 direction = pixelDirection();
    vec2 turn = environment.skyTurn;
    vec2 level = vec2(turn.x * direction.x - turn.y * direction.z, turn.y * direction.x + turn.x * direction.z);
    vec2 at =
        vec2(0.5 + atan(level.y, level.x + 1e-20) / (2 * pi), 0.5 - atan(direction.y, length(level) + 1e-20) / pi);
    float pixelAngle = view.orthographic != 0 ? 1e-4 : view.pixelSize;
    float mip = log2(pixelAngle * textureSize(skyImage, 0).y / pi) - 0.5;
    vec3 radiance = environment.skyIntensity * textureLod(skyImage, at, mip).rgb;
    // Surfaces get the sun as a light, so the cubes must not hold it too.
    if (view.capture == 0) {
        float outside = distance(direction, environment.sunDirection) - environment.sunRadius;
        radiance += environment.sunRadiance * clamp(0.5 - outside / pixelAngle, 0, 1);
    }
    color = vec4(min(radiance, largestRadiance), 0);
}
