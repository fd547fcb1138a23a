// The probe library, second half: the six classic rules of docs/shading.md. The includer supplies two hooks:
//
//     #define PROBE_SET probeSet                                    // The bound ProbeSet.
//     vec3 sampleProbeCube(int cube, vec3 direction, float mip)     // `cube` may be skyCube.
//
// Loops are written `do { if (more) {...} } while (more);` for Mesa's software driver. It runs a top-tested loop's body
// one extra time, and version 22 corrupts the results of lanes that leave an unguarded do-while early.

#ifndef PROBE_CULLING
// Without culling.glsl, every probe is a candidate everywhere.
ivec2 candidatesAt(vec3 point) {
    return ivec2(0, PROBE_SET.count);
}
int candidate(int entry) {
    return entry;
}
int twinsAfter(int entry) {
    return 0;
}
#endif

// Rule 2's m.
float marginLength(float fraction, vec3 halfSize) {
    return max(fraction * smallestOf(halfSize), 1e-4f);
}

// Signed and Euclidean; positive inside. `local` is in the box's frame.
float depthInBox(vec3 halfSize, vec3 local) {
    vec3 inside = halfSize - abs(local);
    return max(smallestOf(inside), 0.0f) - length(min(inside, vec3(0.0f)));
}

// Rule 2.
float boxWeight(ProbeRecord probe, vec3 point) {
    return smoothstep(-probe.margin, probe.margin, depthInBox(probe.halfSize, intoBox(probe, point - probe.center)));
}

// Rule 1's t: how far the ray goes before it leaves the box (Lagarde and Zanuttini 2012).
float boxExit(ProbeRecord probe, vec3 point, vec3 ray) {
    vec3 along = intoBox(probe, ray);
    vec3 ahead = mix(vec3(1.0f), vec3(-1.0f), lessThan(along, vec3(0.0f))) * intoBox(probe, point - probe.center);
    // A ray parallel to a pair of faces leaves by another, even if it lies in one of them: both nudges see to that.
    return smallestOf((probe.halfSize * 1.000001f - ahead) / max(abs(along), vec3(1e-15f)));
}

// Rule 4's fallback. It looks at every probe, as culling must not hide the nearest.
int nearestProbe(vec3 point) {
    int nearest = 0;
    float least = 3e38f;
    for (int i = 0; i < PROBE_SET.count; ++i) {
        vec3 offset = PROBE_SET.probes[i].capture - point;
        if (dot(offset, offset) < least) nearest = i;
        least = min(least, dot(offset, offset));
    }
    return nearest;
}

// Rules 3 and 5: the share that the covering probes leave, given the sum of their weights.
float uncoveredShare(int tier, float weightSum) {
    if (tier != tierFade) return weightSum > 0.0f ? 0.0f : 1.0f;
    return weightSum > 0.4995f ? 0.0f : 1.0f - 2.0f * weightSum;  // Rounding on a box's face costs no sky sample.
}

// GGX's alpha, the square of roughness, triples from one mip to the next and is 1 at the last. So each mip's lobe is
// a few of its texels wide.
float mipRoughness(int mip, int mipCount) {
    return mip == 0 ? 0.0f : pow(3.0f, 0.5f * float(mip + 1 - mipCount));
}

float roughnessMip(float roughness, int mipCount) {
    float mip = float(mipCount - 1) + 1.261860f * log2(max(roughness, 1e-6f));  // 2 / log2(3)
    return mip > 1.0f ? mip : exp2(1.584963f * (mip - 1.0f));                   // Linear in alpha below mip 1.
}

// One cube sample.
struct ProbeTap {
    vec3 direction;
    float mip;
};

// Rules 1 and 6, for a ray that ends after `reach`; if that is not positive, the ray never ends.
ProbeTap tapAt(ProbeQuery query, vec3 capture, float reach) {
    ProbeTap tap;
    bool ends = reach > 0.0f;
    tap.direction = ends ? query.point - capture + reach * query.ray : query.ray;
    tap.direction.x += 1e-20f;  // The ray may end at the capture point.
    float perUnit = inversesqrt(max(dot(tap.direction, tap.direction), 1e-30f));
    float magnified = ends ? reach * perUnit : 1.0f;

    float roughness = query.roughness;
    if (query.parallax == parallaxDepth) {
        // The lobe's width where it lands, as seen from the capture point (Lagarde and de Rousiers 2014, 4.9.4).
        // That holds for narrow lobes only.
        roughness = min(roughness * mix(sqrt(magnified), 1.0f, roughness * roughness), 1.0f);
    }
    float footprint = (ends ? query.width * perUnit : 0.0f) + query.spread * magnified;
    float footprintMip = log2(max(0.5f * footprint * float(PROBE_SET.resolution), 1e-6f));
    float mip = roughnessMip(roughness, PROBE_SET.mipCount);
    // Mips are blurred more than they are shrunk, so under half the footprint's mip already hides the aliasing.
    footprintMip = min(footprintMip, max(0.5f * footprintMip - 0.35f, 0.0f));
    tap.mip = query.lod == lodBias ? max(mip + footprintMip, 0.0f) : max(mip, footprintMip);
    return tap;
}

float boxReach(ProbeQuery query, ProbeRecord probe) {
    return query.parallax != parallaxNone && probe.parallax != 0 ? boxExit(probe, query.point, query.ray) : 0.0f;
}

// Visits what serves a point, one step each: the probes, then the sky if it has a share. A step's share is its
// `weight` over the final `total`.
struct ProbeWalk {
    ProbeRecord probe;  // For the sky: skyCube, intensity 1 and no parallax.
    int index;          // Of `probe` in the set.
    float weight;
    float total;
    bool fallback;  // This step serves what the covering probes leave.
    ivec2 entries;  // The next, and the end, which stands for the fallback.
};

bool walking(ProbeWalk walk) {
    return walk.entries.x <= walk.entries.y;
}

ProbeWalk beginWalk(ivec2 entries) {
    ProbeWalk walk;
    walk.probe = PROBE_SET.probes[0];
    walk.index = 0;
    walk.weight = 0.0f;
    walk.total = 0.0f;
    walk.fallback = false;
    walk.entries = entries;
    return walk;
}

// Moves to probe `index`, or to the fallback once the entries are spent.
ProbeWalk stepTo(ProbeWalk walk, ProbeQuery query, int index) {
    walk.fallback = walk.entries.x >= walk.entries.y;
    walk.entries.x += 1;
    bool nearest = query.tier == tierNearest && PROBE_SET.count > 0;
    walk.index = index;
    if (nearest && walk.fallback) walk.index = nearestProbe(query.point);
    walk.probe = PROBE_SET.probes[walk.index];
    if (walk.fallback && !nearest) {
        walk.probe.cube = skyCube;
        walk.probe.parallax = 0;
        walk.probe.intensity = 1.0f;
    }
    return walk;
}

// Rule 4. Begin with candidatesAt().
ProbeWalk stepEqual(ProbeWalk walk, ProbeQuery query) {
    walk = stepTo(walk, query, walk.entries.x < walk.entries.y ? candidate(walk.entries.x) : 0);
    // Under tierFade the probes' weights sum to half their share, so the sky's weight is halved too.
    walk.weight = walk.fallback ? 0.5f * uncoveredShare(query.tier, walk.total) : boxWeight(walk.probe, query.point);
    walk.total += walk.weight;
    if (walk.entries.x == walk.entries.y && uncoveredShare(query.tier, walk.total) == 0.0f) walk.entries.x += 1;
    return walk;
}

// The radiance that a surface reflects, before its BRDF. A weight of 0 costs no sample.
vec3 boxSample(ProbeQuery query, ProbeRecord probe, float weight) {
    if (weight * probe.intensity <= 0.0f) return vec3(0.0f);
    ProbeTap tap = tapAt(query, probe.capture, boxReach(query, probe));
    return weight * probe.intensity * sampleProbeCube(probe.cube, tap.direction, tap.mip);
}

// All six rules in one call.
vec3 classicReflection(ProbeQuery query) {
    vec3 sum = vec3(0.0f);
    ProbeWalk walk = beginWalk(candidatesAt(query.point));
    do {
        if (walking(walk)) {
            walk = stepEqual(walk, query);
            sum += boxSample(query, walk.probe, walk.weight);
        }
    } while (walking(walk));
    return sum / walk.total;
}
