#version 460
// Antialiasing: the mean of each pixel's four samples, and a blur along the outlines in traced reflections, which one
// ray a pixel leaves hard, and as ragged as a cube's texels. The reflecting surface keeps its own pattern and edges.
#include "lib/softening.glsl"

layout(local_size_x = 32, local_size_y = 8) in;
layout(binding = 0) uniform sampler2DMS radiance;
layout(binding = 1) uniform sampler2DMS depth;
layout(binding = 2, rgba16f) uniform writeonly image2D resolved;

ivec2 pixel = ivec2(gl_GlobalInvocationID);
ivec2 last = imageSize(resolved) - 1;

vec4 beside(sampler2DMS image, ivec2 offset) {
    return texelFetch(image, clamp(pixel + offset, ivec2(0), last), 0);
}

// Whether any of four pixels around this one shows another reflected surface.
bool differsAt(ivec2 offset, uint tag) {
    ivec2 turned = ivec2(-offset.y, offset.x);
    uvec4 tags = softeningTags(vec4(beside(radiance, offset).a, beside(radiance, -offset).a, beside(radiance, turned).a,
                                    beside(radiance, -turned).a));
    return (tags - tag) * tags != uvec4(0);
}

bool nearOutline(Softening here) {
    return here.tag == doubtfulTag || differsAt(ivec2(0.6 * here.radius + 0.5), here.tag) ||
           differsAt(ivec2(0.4 * here.radius + 0.7, 0), here.tag);
}

// The root of this pixel's colour, were its reflection another's. Averaging roots keeps small lamps from sparkling.
vec3 rootWith(vec4 other, vec3 color, Softening here, float distance) {
    Softening there = unpackSoftening(other.a);
    vec3 change = other.rgb - color;
    float unexplained = abs(dot(other.rgb * (1 - there.part) - color * (1 - here.part), vec3(1)));
    float explained = 1.3 - 2.2 * unexplained / (dot(abs(change) + 0.1 * here.part * color, vec3(1)) + 1e-20);
    // A sharper reflection is of something nearer, and spreads less.
    float reaches = there.tag == 0 ? 0 : clamp(2 * there.radius / distance - 1, 0.4, 1);
    return sqrt(max(color + change * (clamp(explained, 0, 1) * reaches), 0));
}

// What to add to the pixel. The taps come in opposite pairs on Vogel's spiral (1979).
vec3 softening(vec3 color, Softening here, int pairs) {
    float z = texelFetch(depth, pixel, 0).x;
    vec4 sum = vec4(sqrt(color), 1);
    vec2 direction = vec2(1, 0);
    int i = 0;
    do {
        if (i < pairs) {
            float area = (i + 0.5) / pairs;
            float distance = here.radius * sqrt(area);
            ivec2 offset = ivec2(round(distance * direction));
            direction = mat2(0.3624, 0.9320, -0.9320, 0.3624) * direction;  // Half the golden angle.
            // On one surface, depth is nearly linear across the picture.
            vec2 ends = vec2(beside(depth, offset).x, beside(depth, -offset).x);
            if (abs(ends.x + ends.y - 2 * z) <= 0.3 * abs(ends.x - ends.y) + 2e-4 * z) {
                vec3 roots = rootWith(beside(radiance, offset), color, here, distance) +
                             rootWith(beside(radiance, -offset), color, here, distance);
                sum += (1 - 0.8 * area) * vec4(roots, 2);
            }
        }
    } while (++i < pairs);
    return sum.rgb * sum.rgb / (sum.a * sum.a) - color;
}

void main() {
    if (any(greaterThan(pixel, last))) return;
    vec4 first = texelFetch(radiance, pixel, 0);
    vec3 sum = first.rgb;
    for (int i = 1; i < 4; ++i) sum += texelFetch(radiance, pixel, i).rgb;
    Softening here = unpackSoftening(first.a);
    int pairs = here.tag != 0 && nearOutline(here) ? int(2 + 2.5 * here.radius) : 0;
    // Samples that differ lie on an edge of the geometry, and only the first is known to show the reflection.
    vec3 unlike = abs(sum - 4 * first.rgb);
    float share = 1 - 0.75 * min(5 * dot(unlike, vec3(1)) / (dot(sum, vec3(1)) + 1e-20), 1);
    imageStore(resolved, pixel, vec4(max(sum / 4 + share * softening(first.rgb, here, pairs), 0), 0));
}
