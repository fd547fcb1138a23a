// Puts direct and indirect light together.
#include "lib/indirect.glsl"
#include "lib/lights.glsl"

// What a lobe reflects of even light: after one bounce on its microfacets (Karis 2013), and after more (Fdez-Agüera
// 2019).
struct Reflectance {
    vec3 single;
    vec3 multiple;
};

Reflectance reflectanceOf(Lobe lobe, float NoV) {
    const float size = splitSumSize;
    vec2 terms = textureLod(splitSum, (vec2(sqrt(NoV), lobe.roughness) * (size - 1) + 0.5) / size, 0).xy;
    vec3 single = lobe.f0 * terms.x + lobe.f90 * terms.y;
    float lost = max(1 - terms.x - terms.y, 0);
    vec3 average = lobe.f0 + (lobe.f90 - lobe.f0) / 21;
    return Reflectance(single, single * average * lost / (1 - average * lost));
}

// Lagarde and de Rousiers 2014, 4.10.2.
float specularOcclusion(float occlusion, float NoV, float roughness) {
    if (!has(1 << 3)) return 1;
    return clamp(pow(NoV + occlusion + 1e-6, exp2(-16 * roughness * roughness - 1)) - 1 + occlusion, 0, 1);
}

struct Shaded {
    vec3 specular;
    vec3 rest;           // Diffuse and emitted.
    vec3 transmittance;  // Of what lies behind.
    float albedo;        // Diffuse, in the weakest channel.
    Softening softening;
};

Shaded shade(Surface s, vec3 offset, vec3 normal) {
    vec3 toEye = towardEye(offset);
    ProbeQuery query = queryFor(s.base, offset, normal, toEye);
    ProbeQuery coatQuery = queryFor(s.coat, offset, normal, toEye);
    // A capture's texel must not miss a highlight, or catch it whole: it lights the room.
    float blur = min((view.capture != 0 ? 0.5 : 0.2) * query.spread, 0.5);
    vec3 inView = query.point + stepIntoView(offset);
    Direct direct = directLight(s, inView, normal, toEye, blur);
    float matte = has(featureMatte)
                      ? 1
                      : (has(featureDiffuse) && lodSwitch == lodExplicit ? mattePart(s.base.roughness, s.base.f0) : 0);
    Indirect indirect = indirectLight(query, inView, s.base.normal, matte, has(featureDiffuse),
                                      has(featureGlossy) && !has(featureClearcoat));

    float NoV = clamp(dot(s.base.normal, toEye), 0, 1);
    Reflectance base = reflectanceOf(s.base, NoV);
    vec3 under = max(1 - base.single - base.multiple, 0);
    vec3 diffuse = s.diffuse * under;
    Shaded shaded;
    float unoccluded = specularOcclusion(s.occlusion, NoV, s.base.roughness);
    vec3 traced = indirect.traced * base.single * unoccluded;
    shaded.softening = indirect.softening;
    shaded.specular = (base.single * indirect.specular + base.multiple * indirect.diffuse) * unoccluded +
                      direct.specular * (1 + base.multiple / max(base.single, 1e-4));
    shaded.rest = diffuse * (direct.diffuse + s.occlusion * indirect.diffuse) + s.emissive;
    shaded.transmittance = s.transmitted * under;
    shaded.albedo = smallestOf(diffuse) * s.occlusion;

    if (has(featureClearcoat)) {
        float coatNoV = clamp(dot(s.coat.normal, toEye), 0, 1);
        vec3 coat = s.coatWeight * reflectanceOf(s.coat, coatNoV).single;
        Indirect coated = indirectLight(coatQuery, inView, s.coat.normal, 0, false, has(featureGlossy));
        traced = coated.traced * coat;
        shaded.softening = coated.softening;
        shaded.specular = shaded.specular * (1 - coat) + s.coatWeight * direct.coat +
                          coat * coated.specular * specularOcclusion(s.occlusion, coatNoV, s.coat.roughness);
        shaded.rest *= 1 - coat;
        shaded.transmittance *= 1 - coat;
        shaded.albedo *= 1 - coat.x;
    }
    vec3 shown = viewShown == viewReflections ? shaded.specular : shaded.specular + shaded.rest;
    shaded.softening.part = dot(traced, vec3(1)) / (dot(shown, vec3(1)) + 1e-20);
    return shaded;
}
