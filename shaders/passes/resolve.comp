#version 460
// The mean of each pixel's four samples.
layout(local_size_x = 32, local_size_y = 8) in;
layout(binding = 0) uniform sampler2DMS samples;
layout(binding = 1, rgba16f) uniform writeonly image2D resolved;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (any(greaterThanEqual(pixel, imageSize(resolved)))) return;
    vec4 sum = vec4(0);
    for (int i = 0; i < 4; ++i) sum += texelFetch(samples, pixel, i);
    imageStore(resolved, pixel, sum / 4);
}
