// Punctual lights and their shadows. A light is four texels of `lightRecords`:
//
//        point or spot                          directional
//     0  position, 1 / range^2                  the shadow maps' centre, -1
//     1  intensity, radius                      irradiance, angular radius
//     2  direction, the cone's scale            direction, unused
//     3  cone's offset, first tile, near, 0     1 / fine half-width, layer, 1 / coarse half-width, 1 / depth range

struct Light {
    vec4 place;
    vec4 power;
    vec4 aim;
    vec4 shadow;
};

struct Incident {
    vec3 direction;   // To the light.
    vec3 irradiance;  // On a surface that faces it, unshadowed.
    float angularRadius;
};

Light lightAt(int index) {
    index *= lightTexels;
    return Light(texelFetch(lightRecords, index), texelFetch(lightRecords, index + 1),
                 texelFetch(lightRecords, index + 2), texelFetch(lightRecords, index + 3));
}

Incident incidentFrom(Light light, vec3 fromLight) {
    if (light.place.w < 0) return Incident(-light.aim.xyz, light.power.rgb, light.power.w);
    float squared = max(dot(fromLight, fromLight), light.power.w * light.power.w);
    vec3 direction = unit(fromLight);
    // KHR_lights_punctual's recommended range and cone.
    float window = clamp(1 - (squared * light.place.w) * (squared * light.place.w), 0, 1);
    float cone = clamp(dot(light.aim.xyz, direction) * light.aim.w + light.shadow.x, 0, 1);
    return Incident(-direction, light.power.rgb * (window * cone * cone / squared),
                    light.power.w * inversesqrt(squared));
}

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

// The atlas's u, v and layer, and the depth to compare.
vec4 sunShadowAt(Light light, vec3 fromLight, vec3 lift) {
    mat3 frame = frameAround(light.aim.xyz);
    vec3 local = fromLight * frame;
    bool fine = max(abs(local.x), abs(local.y)) * light.shadow.x < 0.995;
    float scale = fine ? light.shadow.x : light.shadow.z;
    local += lift * frame * (2 / (scale * shadowAtlasSize));
    return vec4(local.xy * scale * 0.5 + 0.5, light.shadow.y + (fine ? 0 : 1), 0.5 - local.z * light.shadow.w);
}

vec4 lampShadowAt(Light light, vec3 fromLight, vec3 lift) {
    float tile = environment.shadowTile;
    float inner = tile - 2.0 * shadowBorder / shadowAtlasSize;
    vec3 size = abs(fromLight);
    fromLight += lift * (2 * max(size.x, max(size.y, size.z)) / (inner * shadowAtlasSize));
    int face = cubeFace(fromLight);
    vec3 inFace = intoFace(face, fromLight);
    float row = floor((light.shadow.y + face) * tile);
    vec2 corner = fract(vec2(light.shadow.y + face, row) * tile);
    return vec4(corner + 0.5 * tile + (faceUv(inFace) - 0.5) * inner, floor(row * tile), light.shadow.z / inFace.z);
}

// The penumbra lies wholly on the lit side. Otherwise half of it would show along the edges of a sealed room.
float unshadowed(Light light, vec3 fromLight, vec3 lift) {
    vec4 at = light.place.w < 0 ? sunShadowAt(light, fromLight, lift) : lampShadowAt(light, fromLight, lift);
    return smoothstep(0.4, 1, filteredShadow(at));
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

Direct withLight(Direct sum, Light light, Surface s, vec3 point, vec3 normal, vec3 toEye, float blur) {
    Incident incident = incidentFrom(light, point - light.place.xyz);
    // A bump cannot face a light that is behind the surface itself.
    vec3 arriving = incident.irradiance * (clamp(20 * dot(normal, incident.direction), 0, 1) / pi);
    if (arriving.r + arriving.g + arriving.b > 0) {
        arriving *= unshadowed(light, point - light.place.xyz, shadowLift(normal, incident.direction));
    }
    if (arriving.r + arriving.g + arriving.b > 0) {
        sum.diffuse += arriving * max(dot(s.base.normal, incident.direction), 0);
        sum.specular += arriving * directSpecular(s.base, toEye, incident, blur);
        if (has(featureClearcoat)) sum.coat += arriving * directSpecular(s.coat, toEye, incident, blur);
    }
    return sum;
}

Direct directLight(Surface s, vec3 point, vec3 normal, vec3 toEye, float blur) {
    Direct sum = Direct(vec3(0), vec3(0), vec3(0));
    if (has(featureSun)) {
        const vec4 sun[] = environment.sunLight;
        sum = withLight(sum, Light(vec4(sun[0].xyz, -1), sun[1], sun[2], sun[3]), s, point, normal, toEye, blur);
    }
    if (!has(featureLamps)) return sum;
    ivec2 entries = cellEntries(texelFetch(lightGridWords, cellAt(environment.lightGrid, point)).x);
    do {
        if (entries.x < entries.y) {
            sum =
                withLight(sum, lightAt(int(texelFetch(lightGridWords, entries.x++).x)), s, point, normal, toEye, blur);
        }
    } while (entries.x < entries.y);
    return sum;
}
