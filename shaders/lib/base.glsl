// What every pass starts from.
#include "probe/records.glsl"
#include "probe/cube.glsl"
#include "lib/interface.glsl"
#include "lib/common.glsl"

const float pi = 3.14159265;

// A vector's direction, or 0 if it has none.
vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

vec3 linearFromSrgb(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}
