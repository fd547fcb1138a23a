// Light from the probes and the sky.
#include "lib/irradiance_grid.glsl"
#include "lib/softening.glsl"

// Ramamoorthi and Hanrahan 2001.
vec3 skyIrradiance(vec3 n) {
    const vec4 k[9] = environment.skyIrradiance;
    vec4 sum = k[0] + k[1] * n.x + k[2] * n.y + k[3] * n.z + k[4] * (n.x * n.y) + k[5] * (n.y * n.z) +
               k[6] * (n.z * n.x) + k[7] * (n.z * n.z) + k[8] * (n.x * n.x - n.y * n.y);
    return max(sum.rgb, 0);
}

vec3 probeIrradiance(ProbeRecord probe, vec3 point, vec3 normal) {
    vec3 inBox = intoBox(probe, point - probe.center) / (probe.halfSize * irradianceSpan);
    vec3 node = clamp(0.5 * inBox + 0.5, 0, 1) * (irradianceNodes - 1) + 0.5;
    vec3 n = intoBox(probe, normal);
    vec3 left = max(n * n - 0.02, 0);  // So a wall or a floor takes one sample, bumps and all.
    left /= max(left.x + left.y + left.z, 1e-6);
    vec3 sum = vec3(0);
    do {
        if (left.x + left.y + left.z > 0) {
            vec3 axis = left.x > 0 ? vec3(1, 0, 0) : (left.y > 0 ? vec3(0, 1, 0) : vec3(0, 0, 1));
            int direction = int(dot(axis, vec3(0, 2, 4))) + (dot(axis, n) < 0 ? 1 : 0);
            vec3 texel = irradianceTexel(probe.cube, direction, node);
            sum += dot(axis, left) * textureLod(irradianceGrids, texel * environment.perIrradianceTexel.xyz, 0).rgb;
            left *= 1 - axis;
        }
    } while (left.y + left.z > 0);
    return sum;
}

// The query for a lobe. Call it in uniform control flow: it takes derivatives.
ProbeQuery queryFor(Lobe lobe, vec3 offset, vec3 normal, vec3 toEye) {
    vec3 mirrored = reflect(-toEye, lobe.normal);
    // A rough lobe leans toward the normal (Lagarde and de Rousiers 2014, 4.9.3).
    float alpha = lobe.roughness * lobe.roughness;
    vec3 ray = mix(lobe.normal, mirrored, (1 - alpha) * (sqrt(1 - alpha) + alpha));
    ray = unit(ray + normal * max(0.01 - dot(ray, normal), 0));  // A bump must not send it under the surface.
    vec3 dx = has(featureMatte) ? vec3(0) : dFdx(mirrored);
    vec3 dy = has(featureMatte) ? vec3(0) : dFdy(mirrored);
    float width = view.pixelSize * (view.orthographic != 0 ? 1 : dot(offset, view.forward));
    return ProbeQuery(view.eye + offset, normal, ray, lobe.roughness, width, sqrt(max(dot(dx, dx), dot(dy, dy))),
                      tierSwitch, lodSwitch, blendSwitch, parallaxSwitch);
}

// Where a floor runs on under a wall, a pixel's centre may be hidden while one of its samples shows. This is a step of
// about a pixel toward the eye, into the open, for asking what reaches the point. It takes derivatives.
vec3 stepIntoView(vec3 offset) {
    if (sampleCount == 1) return vec3(0);
    vec2 sides = vec2(length(dFdx(offset)), length(dFdy(offset)));
    return towardEye(offset) * min(0.6 * max(sides.x, sides.y), 8 * min(sides.x, sides.y));
}

// Outlines are as wide as the lobe where it lands, or as the texel there.
Softening softeningOf(ProbeQuery query, ProbeHits hits) {
    ProbeHit hit = hits.grazedShare > 0.5 ? hits.grazed : hits.end;
    ProbeRecord probe = probeSet.probes[max(hit.probe, 0)];
    vec3 offset = query.point + hit.reach * query.ray - probe.capture;
    float range = length(offset);
    float facing = hit.doubt > 0 ? 0.25 : max(dot(offset, hits.away) / range, 0.1);
    float texel = 2 * range / probeSet.resolution * inversesqrt(facing);
    float width = 0.8 * texel + 0.3 * hit.doubt + 0.9 * query.roughness * query.roughness * hit.reach;
    // One plane in one cube has one tag. The factors are Roberts's R4 sequence, which spreads neighbours far apart.
    vec4 plane = floor(vec4(2 * hits.away + 0.5, 24 * log2(facing * range) + 0.37));
    uint tag =
        1 + uint(29 * fract(dot(plane, vec4(0.8566749, 0.7338919, 0.6287067, 0.5385973)) + 0.618034 * hit.probe));
    bool doubtful = hits.grazedShare > 0 || facing < 0.3;
    return Softening(0, width / (query.width + query.spread * hit.reach), doubtful ? doubtfulTag : tag);
}

// Radiance, and irradiance over pi.
struct Indirect {
    vec3 specular;
    vec3 diffuse;
    vec3 traced;  // The part of `specular` that `softening` is about.
    Softening softening;
};

// `matte` is the part of the reflection that the irradiance stands in for.
Indirect indirectLight(ProbeQuery query, vec3 inView, vec3 normal, float matte, bool wantsDiffuse, bool mayTrace) {
    Indirect sum = Indirect(vec3(0), vec3(0), vec3(0), Softening(0, 0, 0));
    float skyWeight = 0;
    float lighting = 0;
    TraceStart start = noTrace();
    ProbeQuery coverage = query;
    coverage.point = inView;
    BlendWalk walk = beginBlend(coverage, matte == 1);
    do {
        if (walking(walk.at)) {
            walk = stepBlend(walk, coverage);
            ProbeRecord probe = walk.at.probe;
            float traced = mayTrace ? tracedPart(query, probe) : 0;
            start = withTraced(start, walk.at, traced);
            if (matte < 1) sum.specular += boxSample(query, probe, walk.at.weight * (1 - traced));
            // Twins serve the same irradiance, so it is read once.
            lighting += probe.intensity * walk.at.weight;
            if (probe.cube == skyCube) {
                skyWeight = walk.at.weight;
            } else if (wantsDiffuse && lighting > 0 && !walk.twinNext) {
                sum.diffuse += lighting * probeIrradiance(probe, query.point, normal);
                lighting = 0;
            }
        }
    } while (walking(walk.at));

    if (mayTrace && query.parallax == parallaxDepth && start.weight > 0) {
        ProbeHits hits = traceProbes(query, start.probe);
        sum.traced = start.gain * radianceOf(query, hits);
        sum.softening = softeningOf(query, hits);
    }
    sum.specular += sum.traced;
    sum.traced /= walk.at.total;
    if (wantsDiffuse && skyWeight > 0) sum.diffuse += skyWeight * skyIrradiance(normal);
    sum.specular = mix(sum.specular, sum.diffuse, matte) / walk.at.total;
    sum.diffuse = wantsDiffuse ? sum.diffuse / walk.at.total + environment.ambient : sum.specular;
    return sum;
}
