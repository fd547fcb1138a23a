// Reads glTF's material model at a fragment.
layout(location = 0) in vec3 offset;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexTangent;
layout(location = 3) in vec4 vertexUvs;
layout(location = 4) in vec4 vertexColor;

layout(binding = 11) uniform MaterialBlock {
    MaterialRecord material;
};
layout(binding = 12) uniform sampler2D baseColorMap;
layout(binding = 13) uniform sampler2D metallicRoughnessMap;
layout(binding = 14) uniform sampler2D normalMap;
layout(binding = 15) uniform sampler2D occlusionMap;
layout(binding = 16) uniform sampler2D emissiveMap;
layout(binding = 17) uniform sampler2D transmissionMap;
layout(binding = 18) uniform sampler2D specularMap;
layout(binding = 19) uniform sampler2D specularColorMap;
layout(binding = 20) uniform sampler2D clearcoatMap;
layout(binding = 21) uniform sampler2D clearcoatRoughnessMap;
layout(binding = 22) uniform sampler2D clearcoatNormalMap;

// At a triangle's edge the pixel's centre may lie past it, behind a wall, so this moves to a sample that is covered.
// `centroid` would spoil the derivatives, and Mesa 22's software driver gets its perspective wrong.
vec3 coveredOffset() {
    if (sampleCount == 1) return offset;
    int mask = gl_SampleMaskIn[0];
    // Vulkan's standard sample locations, from the centre.
    vec2 shift =
        (mask & 1) != 0 ? vec2(-1, -3) : ((mask & 2) != 0 ? vec2(3, -1) : ((mask & 4) != 0 ? vec2(-3, 1) : vec2(1, 3)));
    shift *= mask == 15 ? 0 : 0.125;
    // Offset over w, and 1 over w, are what is linear on the screen.
    vec4 projective = vec4(offset, 1) * gl_FragCoord.w;
    projective += shift.x * dFdx(projective) + shift.y * dFdy(projective);
    return projective.xyz / projective.w;
}

vec4 readMap(sampler2D image, int map) {
    if (!has(1 << map)) return vec4(1);
    vec4 u = material.uvRows[2 * map];
    vec3 uv = vec3(u.w == 0 ? vertexUvs.xy : vertexUvs.zw, 1);
    return texture(image, vec2(dot(u.xyz, uv), dot(material.uvRows[2 * map + 1].xyz, uv)));
}

vec4 baseColor() {
    return material.baseColor * clamp(vertexColor, 0, 1) * readMap(baseColorMap, 0);
}

bool cutOut() {
    return has(featureMask) && baseColor().a < material.alphaCutoff;
}

// On the side that is seen.
vec3 smoothNormal() {
    return gl_FrontFacing ? unit(vertexNormal) : -unit(vertexNormal);
}

vec3 mappedNormal(sampler2D image, int map, float scale) {
    if (!has(1 << map)) return smoothNormal();
    vec3 bump = (readMap(image, map).xyz * 2 - 1) * vec3(scale, scale, 1);
    vec3 n = unit(vertexNormal);
    vec3 t = unit(vertexTangent.xyz - n * dot(n, vertexTangent.xyz));
    vec3 normal = unit(bump.x * t + bump.y * sign(vertexTangent.w) * cross(n, t) + max(bump.z, 1e-3) * n);
    return gl_FrontFacing ? normal : -normal;
}

// One specular layer.
struct Lobe {
    vec3 normal;
    vec3 f0;
    float f90;
    float roughness;
};

struct Surface {
    Lobe base;
    Lobe coat;
    float coatWeight;
    vec3 diffuse;
    vec3 transmitted;
    vec3 emissive;
    float occlusion;
    float alpha;
};

Surface readSurface() {
    Surface s;
    vec4 color = baseColor();
    vec4 tint = readMap(specularColorMap, 7);
    s.alpha = has(featureBlend) ? color.a : 1;
    s.base.normal = mappedNormal(normalMap, 2, material.normalScale);
    if (has(featureSpecularGlossiness)) {
        s.base.f0 = material.specularColor * tint.rgb;
        s.base.f90 = 1;
        s.base.roughness = 1 - (1 - material.roughness) * tint.a;
        s.diffuse = color.rgb;
    } else {
        vec4 packed = readMap(metallicRoughnessMap, 1);
        float metallic = material.metallic * packed.b;
        float specular = material.specular * readMap(specularMap, 6).a;
        s.base.f0 = mix(min(material.specularColor * tint.rgb, 1) * specular, color.rgb, metallic);
        s.base.f90 = mix(specular, 1, metallic);
        s.base.roughness = material.roughness * packed.g;
        s.diffuse = color.rgb * (1 - metallic);
    }
    float transmission = has(featureTransmission) ? material.transmission * readMap(transmissionMap, 5).r : 0;
    s.transmitted = s.diffuse * transmission;
    s.diffuse *= 1 - transmission;
    s.emissive = material.emissive * readMap(emissiveMap, 4).rgb;
    s.occlusion = has(1 << 3) ? mix(1, readMap(occlusionMap, 3).r, material.occlusionStrength) : 1;
    s.coatWeight = has(featureClearcoat) ? material.clearcoat * readMap(clearcoatMap, 8).r : 0;
    s.coat = Lobe(mappedNormal(clearcoatNormalMap, 10, material.clearcoatNormalScale), vec3(0.04), 1,
                  material.clearcoatRoughness * readMap(clearcoatRoughnessMap, 9).g);
    return s;
}

Surface chromeSurface() {
    Lobe chrome = Lobe(smoothNormal(), vec3(0.9), 1, 0);
    return Surface(chrome, chrome, 0, vec3(0), vec3(0), vec3(0), 1, 1);
}
