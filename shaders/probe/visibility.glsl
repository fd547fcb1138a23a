// The blend that respects walls, priority and nesting. Include it after sampling.glsl and cube.glsl, with one hook:
//
//     vec3 probeSurface(ProbeRecord probe, int level, int face, vec2 uv)
//
// Level 0 is the plane of the surface that the capture point sees there, as the vector q for which dot(q, x) = 1 on the
// plane, x being measured from the capture point. The sky is a plane very far away. Higher levels are for depth.glsl.

// Under 1 in front of the captured surface, over 1 behind it.
float depthRatio(ProbeRecord probe, int face, vec2 uv, vec3 offset) {
    return dot(probeSurface(probe, 0, face, uv), offset);
}

// How much of the point the capture point sees, filtered so that the edges of what it cannot see do not step.
float visibility(ProbeRecord probe, vec3 point, vec3 normal) {
    vec3 offset = point - probe.capture;
    offset += normal * (0.012f * length(offset));  // Clear of the surface's own texels.
    int face = cubeFace(offset);
    float cells = min(float(PROBE_SET.resolution), 128.0f);
    vec2 at = faceUv(intoFace(face, offset)) * cells - 0.5f;
    vec2 low = clamp((floor(at) + 0.5f) / cells, 0.0f, 1.0f);
    vec2 high = clamp((floor(at) + 1.5f) / cells, 0.0f, 1.0f);
    vec4 ratios = vec4(depthRatio(probe, face, low, offset), depthRatio(probe, face, vec2(high.x, low.y), offset),
                       depthRatio(probe, face, vec2(low.x, high.y), offset), depthRatio(probe, face, high, offset));
    vec4 seen = step(ratios, vec4(1.002f));
    vec2 part = at - floor(at);
    return mix(mix(seen.x, seen.y, part.x), mix(seen.z, seen.w, part.x), part.y);
}

// Two boxes that face each other across less than this serve the gap between them: a doorway's sill and jambs.
float bridgeLength(vec3 halfSize) { return 0.5f * smallestOf(halfSize); }

// What one probe offers a point.
struct ProbeClaim {
    float weight;  // Rule 2's.
    float seen;
    bool inside;
    float bridge;  // 1 near the box, falling to 0 at bridgeLength().
    vec3 outward;  // From the box; zero inside it.
};

ProbeClaim claimOf(ProbeRecord probe, vec3 point, vec3 normal) {
    ProbeClaim claim;
    vec3 local = intoBox(probe, point - probe.center);
    vec3 localNormal = intoBox(probe, normal);
    float depth = depthInBox(probe.halfSize, local);
    float span = bridgeLength(probe.halfSize);
    claim.weight = smoothstep(-probe.margin, probe.margin, depth);
    // A surface on a face of the box belongs to the side that it faces.
    claim.inside = smallestOf(probe.halfSize - abs(local + 0.06f * span * localNormal)) > -0.01f * span;
    claim.bridge = smoothstep(-span, -0.7f * span, depth);
    vec3 inFront = local + 0.4f * span * localNormal;
    vec3 outward = inFront - clamp(inFront, -probe.halfSize, probe.halfSize);
    claim.outward = rotatedBy(probe.rotation, outward / max(length(outward), 0.01f * span));
    claim.seen = 0.0f;
    if (claim.weight + claim.bridge > 0.0f) claim.seen = visibility(probe, point, normal);
    return claim;
}

// The few probes that serve a point, heaviest first. Their shares and `uncovered` sum to 1.
struct ProbePicks {
    ivec4 probes;
    vec4 shares;
    float uncovered;
};

ProbePicks withPick(ProbePicks picks, int probe, float weight) {
    bvec4 lighter = lessThan(picks.shares, vec4(weight));
    vec4 s = picks.shares;
    ivec4 p = picks.probes;
    picks.shares = max(s, min(vec4(weight), vec4(weight, s.x, s.y, s.z)));
    picks.probes = ivec4(lighter.x ? probe : p.x, lighter.x ? p.x : (lighter.y ? probe : p.y),
                         lighter.y ? p.y : (lighter.z ? probe : p.z), 0);
    return picks;
}

ProbePicks pickVisible(ProbeQuery query) {
    ProbePicks picks;
    picks.probes = ivec4(0);
    picks.shares = vec4(0.0f);
    float cover = 0.0f;
    vec4 between = vec4(0.0f);  // The sums of the outward directions and of their lengths.
    int rank = -1;
    float rankCover = 0.0f;
    float left = 1.0f;  // By the higher ranks.
    ivec2 entries = candidatesAt(query.point);
    if (entries.x < entries.y) {
        do {
            int index = candidate(entries.x);
            ProbeRecord probe = PROBE_SET.probes[index];
            ProbeClaim claim = claimOf(probe, query.point, query.normal);
            if (probe.rank != rank) {
                left *= max(1.0f - 2.0f * rankCover, 0.0f);
                rank = probe.rank;
                rankCover = 0.0f;
            }
            rankCover += claim.weight * claim.seen;
            cover += claim.inside ? max(claim.weight, 0.5f) : claim.weight * claim.seen;
            between += claim.bridge * vec4(claim.outward, length(claim.outward));

            // A probe that cannot see the point has a say only where no other can. Among equals, the nearer counts more.
            float weight = claim.weight * (claim.seen + (claim.inside ? 1e-3f : 0.0f)) +
                           claim.bridge * (1e-4f * claim.seen + 1e-6f);
            vec3 offset = query.point - probe.capture;
            float soften = bridgeLength(probe.halfSize);
            picks = withPick(picks, index, left * weight / (dot(offset, offset) + 4.0f * soften * soften));
        } while (++entries.x < entries.y);
    }
    // Opposed directions cancel: two give 2, and two at a right angle 0.6.
    cover += 0.5f * smoothstep(0.6f, 1.6f, between.w - length(vec3(between.x, between.y, between.z)));

    // Subtracting the weight at which a probe drops out lets it go without a step.
    float cut = max(0.98f * picks.shares.w, 0.05f * picks.shares.x);
    vec3 kept = max(vec3(picks.shares.x, picks.shares.y, picks.shares.z) - cut, vec3(0.0f));
    picks.uncovered = kept.x > 0.0f ? uncoveredShare(query.tier, cover) : 1.0f;
    picks.shares = vec4(kept * ((1.0f - picks.uncovered) / max(kept.x + kept.y + kept.z, 1e-35f)), 0.0f);
    return picks;
}

ProbeWalk beginVisible(ProbePicks picks) {
    return beginWalk(ivec2(0, picks.shares.z > 0.0f ? 3 : (picks.shares.y > 0.0f ? 2 : (picks.shares.x > 0.0f ? 1 : 0))));
}

ProbeWalk stepVisible(ProbeWalk walk, ProbeQuery query, ProbePicks picks) {
    int pick = walk.entries.x;
    walk = stepTo(walk, query, pick == 0 ? picks.probes.x : (pick == 1 ? picks.probes.y : picks.probes.z));
    float share = pick == 0 ? picks.shares.x : (pick == 1 ? picks.shares.y : picks.shares.z);
    walk.weight = walk.fallback ? picks.uncovered : share;
    walk.total += walk.weight;
    walk.more = !walk.fallback && (walk.entries.x < walk.entries.y || picks.uncovered > 0.0f);
    return walk;
}

// A walk under either blend.
struct BlendWalk {
    ProbeWalk at;
    ProbePicks picks;
};

BlendWalk beginBlend(ProbeQuery query) {
    BlendWalk walk;
    if (query.blend == blendVisible) {
        walk.picks = pickVisible(query);
        walk.at = beginVisible(walk.picks);
    } else {
        walk.picks.probes = ivec4(0);
        walk.picks.shares = vec4(0.0f);
        walk.picks.uncovered = 1.0f;
        walk.at = beginWalk(candidatesAt(query.point));
    }
    return walk;
}

BlendWalk stepBlend(BlendWalk walk, ProbeQuery query) {
    if (query.blend == blendVisible) {
        walk.at = stepVisible(walk.at, query, walk.picks);
    } else {
        walk.at = stepEqual(walk.at, query);
    }
    return walk;
}
