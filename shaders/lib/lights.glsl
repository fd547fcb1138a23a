// Punctual lights and their shadows. A light is four texels of `lightRecords`:
//
//        point or spot                          directional
//     0  position, 1 / range^2                  the shadow maps' centre, -1
//     1  intensity, radius                      irradiance, angular radius
//     2  direction, the cone's scale            direction, unused
//     3  cone's offset, first tile, near, 0     1 / fine half-width, layer, 1 / coarse half-width, 1 / depth range

struct Incident {
    vec3 direction;   // To the light.
    vec3 irradiance;  // On a surface that faces it, unshadowed.
    float angularRadius;
    vec4 shadowAt;  // u, v, layer, depth.
};

// A cubic B-spline over 4 x 4 texels, from four bilinear comparisons (Sigg and Hadwiger 2005).
float filteredShadow(vec4 at) {
    vec2 texel = at.xy * shadowAtlasSize - 0.5;
    vec2 f = fract(texel);
    vec2 f3 = f * f * f;
    vec2 w1 = (3 * f3 - 6 * f * f + 4) / 6;
    vec2 low = (1 - f) * (1 - f) * (1 - f) / 6 + w1;
    vec2 a = (floor(texel) - 0.5 + w1 / low) / shadowAtlasSize;
    vec2 b = (floor(texel) + 1.5 + f3 / (6 * (1 - low))) / shadowAtlasSize;
    return mix(mix(texture(shadowAtlas, vec4(b, at.zw)), texture(shadowAtlas, vec4(a.x, b.y, at.zw)), low.x),
               mix(texture(shadowAtlas, vec4(b.x, a.y, at.zw)), texture(shadowAtlas, vec4(a, at.zw)), low.x), low.y);
}

// In texels: enough for the filter's footprint to clear the surface's own plane.
vec3 shadowLift(vec3 normal, vec3 toLight) {
    float NoL = dot(normal, toLight);
    return normal * (0.4 + 2.2 * sqrt(max(1 - NoL * NoL, 0)));
}

Incident incidentLight(int light, vec3 point, vec3 normal) {
    vec4 place = texelFetch(lightRecords, light * lightTexels);
    vec4 power = texelFetch(lightRecords, light * lightTexels + 1);
    vec4 aim = texelFetch(lightRecords, light * lightTexels + 2);
    vec4 shadow = texelFetch(lightRecords, light * lightTexels + 3);
    vec3 fromLight = point - place.xyz;
    Incident incident;
    if (place.w < 0) {
        incident.direction = -aim.xyz;
        incident.irradiance = power.rgb;
        incident.angularRadius = power.w;
        mat3 frame = frameAround(aim.xyz);
        vec3 local = fromLight * frame;
        bool fine = max(abs(local.x), abs(local.y)) * shadow.x < 0.995;
        float scale = fine ? shadow.x : shadow.z;
        local += shadowLift(normal, -aim.xyz) * frame * (2 / (scale * shadowAtlasSize));
        incident.shadowAt = vec4(local.xy * scale * 0.5 + 0.5, shadow.y + (fine ? 0 : 1), 0.5 - local.z * shadow.w);
    } else {
        float squared = max(dot(fromLight, fromLight), power.w * power.w);
        float perUnit = inversesqrt(squared);
        incident.direction = -unit(fromLight);
        // KHR_lights_punctual's recommended range and cone.
        float window = clamp(1 - (squared * place.w) * (squared * place.w), 0, 1);
        float cone = clamp(dot(aim.xyz, -incident.direction) * aim.w + shadow.x, 0, 1);
        incident.irradiance = power.rgb * (window * cone * cone / squared);
        incident.angularRadius = power.w * perUnit;

        float inner = environment.shadowTile - 2.0 * shadowBorder / shadowAtlasSize;
        vec3 size = abs(fromLight);
        float texel = 2 * max(size.x, max(size.y, size.z)) / (inner * shadowAtlasSize);
        fromLight += shadowLift(normal, incident.direction) * texel;
        int face = cubeFace(fromLight);
        vec3 inFace = intoFace(face, fromLight);
        float row = floor((shadow.y + face) * environment.shadowTile);
        vec2 corner = fract(vec2(shadow.y + face, row) * environment.shadowTile);
        incident.shadowAt = vec4(corner + 0.5 * environment.shadowTile + (faceUv(inFace) - 0.5) * inner,
                                 floor(row * environment.shadowTile), shadow.z / inFace.z);
    }
    return incident;
}

// Widened by the light's size and by `blur`, the pixel's, so that a mirror shows a light without sparkling.
vec3 directSpecular(Lobe lobe, vec3 toEye, Incident light, float blur) {
    vec3 h = unit(toEye + light.direction);
    float alpha = lobe.roughness * lobe.roughness;
    alpha = min(sqrt(alpha * alpha + 0.1 * light.angularRadius * light.angularRadius + blur * blur), 1);
    float NoL = max(dot(lobe.normal, light.direction), 0);
    float shape = ggxTimesPi(clamp(dot(lobe.normal, h), 0, 1), max(alpha, 1e-3)) *
                  smithVisibility(max(dot(lobe.normal, toEye), 1e-3), NoL, alpha);
    return mix(lobe.f0, vec3(lobe.f90), fresnelWeight(dot(toEye, h))) * (shape * NoL);
}

// Radiance. `diffuse` is a white Lambert surface's.
struct Direct {
    vec3 diffuse;
    vec3 specular;
    vec3 coat;
};

Direct directLight(Surface s, vec3 point, vec3 normal, vec3 toEye, float blur) {
    Direct sum = Direct(vec3(0), vec3(0), vec3(0));
    if (!has(featureLights)) return sum;
    ivec2 entries = cellEntries(texelFetch(lightGridWords, cellAt(environment.lightGrid, point)).x);
    if (entries.x < entries.y) {
        do {
            Incident light = incidentLight(int(texelFetch(lightGridWords, entries.x).x), point, normal);
            // A bump cannot face a light that is behind the surface itself.
            vec3 arriving = light.irradiance * (clamp(20 * dot(normal, light.direction), 0, 1) / pi);
            if (arriving.r + arriving.g + arriving.b > 0) {
                arriving *= filteredShadow(light.shadowAt);
                sum.diffuse += arriving * max(dot(s.base.normal, light.direction), 0);
                sum.specular += arriving * directSpecular(s.base, toEye, light, blur);
                if (has(featureClearcoat)) sum.coat += arriving * directSpecular(s.coat, toEye, light, blur);
            }
        } while (++entries.x < entries.y);
    }
    return sum;
}
