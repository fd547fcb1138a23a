#version 460
// Meters the frame by a power mean of its luminance, which neither black nor a few highlights can pull far.
layout(local_size_x = 64) in;
layout(push_constant) uniform Constants {
    vec2 columns;  // The part of the width to meter.
    float adaptation;
};
layout(binding = 0) uniform sampler2D radiance;
layout(binding = 1) buffer Exposure {
    float current;
    float target;
};

const int rows = 36;
const float key = 0.26;  // What the mean is exposed to.
shared float sums[64];

void main() {
    uint column = gl_LocalInvocationIndex;
    float sum = 0;
    for (int row = 0; row < rows; ++row) {
        vec2 uv = vec2(mix(columns.x, columns.y, (column + fract(0.618 * row)) / 64), (row + 0.5) / rows);
        sum += pow(dot(textureLod(radiance, uv, 0).rgb, vec3(0.2126, 0.7152, 0.0722)) + 1e-12, 1.0 / 3);
    }
    sums[column] = sum;
    barrier();
    if (column != 0) return;
    for (int i = 1; i < 64; ++i) sum += sums[i];
    target = key / max(pow(sum / (64 * rows), 3), 1e-4);
    current = current * (1 - adaptation) > 0 ? current * pow(target / current, adaptation) : target;
}
