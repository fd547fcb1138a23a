// The blend that respects walls, priority and nesting. Include it after sampling.glsl and cube.glsl, with one hook:
//
//     vec3 probeSurface(ProbeRecord probe, int level, int face, vec2 uv)
//
// Level 0 is the plane of the surface that the capture point sees there, as the vector q for which dot(q, x) = 1 on the
// plane, x being measured from the capture point. The sky is a plane very far away. Higher levels are for march.glsl.

// Under 1 in front of the captured surface, over 1 behind it.
float depthRatio(ProbeRecord probe, int face, vec2 uv, vec3 offset) {
    return dot(probeSurface(probe, 0, face, uv), offset);
}

// The four cells of a face that surround a direction, in reading order.
struct Surround {
    int face;
    vec2 low;
    vec2 high;
    vec4 ratios;
    vec4 weights;  // Bilinear.
};

Surround surroundOf(ProbeRecord probe, vec3 offset, float cells) {
    Surround s;
    s.face = cubeFace(offset);
    vec2 at = faceUv(intoFace(s.face, offset)) * cells - 0.5f;
    s.low = (floor(at) + 0.5f) / cells;
    s.high = (floor(at) + 1.5f) / cells;
    vec2 low = max(s.low, 0.0f);
    vec2 high = min(s.high, 1.0f);
    s.ratios = vec4(depthRatio(probe, s.face, low, offset), depthRatio(probe, s.face, vec2(high.x, low.y), offset),
                    depthRatio(probe, s.face, vec2(low.x, high.y), offset), depthRatio(probe, s.face, high, offset));
    vec2 part = at - floor(at);
    s.weights = vec4(1.0f - part.x, part.x, 1.0f - part.x, part.x) * vec4(1.0f - part.y, 1.0f - part.y, part.y, part.y);
    return s;
}

// How much of the point the capture point sees, filtered so that the edges of what it cannot see do not step.
float visibility(ProbeRecord probe, vec3 point, vec3 normal) {
    vec3 offset = point - probe.capture;
    // Clear of the surface's own texels, and of the shadows that its mouldings cast from the capture point.
    offset += normal * max(0.012f * length(offset), 0.06f * smallestOf(probe.halfSize));
    Surround around = surroundOf(probe, offset, min(float(PROBE_SET.resolution), 128.0f));
    return dot(step(around.ratios, vec4(1.002f)), around.weights);
}

// Two boxes that face each other across less than this serve the gap between them: a doorway's sill and jambs.
float bridgeLength(vec3 halfSize) {
    return 0.5f * smallestOf(halfSize);
}

// A surface on a face of the box belongs to the side that it faces.
bool holds(ProbeRecord probe, vec3 point, vec3 normal) {
    float span = bridgeLength(probe.halfSize);
    vec3 inFront = intoBox(probe, point - probe.center) + 0.06f * span * intoBox(probe, normal);
    return smallestOf(probe.halfSize - abs(inFront)) > -0.01f * span;
}

// Whether any of the box lies in front of a surface. None does if the surface is the far side of the box's wall.
bool faces(ProbeRecord probe, vec3 point, vec3 normal) {
    return dot(abs(intoBox(probe, normal)), probe.halfSize) >= dot(normal, point - probe.center);
}

// 1 near the box, falling to 0 at bridgeLength().
float bridgeWeight(ProbeRecord probe, vec3 point) {
    float span = bridgeLength(probe.halfSize);
    return smoothstep(-span, -0.7f * span, depthInBox(probe.halfSize, intoBox(probe, point - probe.center)));
}

// The direction from the box to the space in front of a surface; zero inside the box.
vec3 outwardFrom(ProbeRecord probe, vec3 point, vec3 normal) {
    float span = bridgeLength(probe.halfSize);
    vec3 inFront = intoBox(probe, point - probe.center + 0.4f * span * normal);
    vec3 outward = inFront - clamp(inFront, -probe.halfSize, probe.halfSize);
    outward /= max(length(outward), 0.01f * span);
    return outward.x * probe.axisX + outward.y * probe.axisY + outward.z * probe.axisZ;
}

// A first look. Most points lie in one box and are seen from no other, and need nothing more.
struct Claims {
    int holder;  // The first of some twins whose box holds the point, or -1,...
    int twins;   // ...and how many follow it.
    int holderBox;
    int holders;
    // How far probes of different boxes contend for the point, from 0 to 1. Those of one box are in one room, and
    // choosing among them by sight would paint the furniture's outlines on it.
    float rivalry;
    float heaviest;  // Of the weights of the boxes that do not hold it.
    ivec2 entries;
};

// Takes the next entry, and with it those of its twins that would answer the same.
Claims withClaim(Claims claims, ProbeQuery query) {
    int index = candidate(claims.entries.x);
    int twins = twinsAfter(claims.entries.x);
    ProbeRecord probe = PROBE_SET.probes[index];
    if (holds(probe, query.point, query.normal)) {
        if (claims.holder >= 0 && probe.box != claims.holderBox) claims.rivalry = 1.0f;
        claims.holder = index;
        claims.twins = twins;
        claims.holderBox = probe.box;
        claims.holders += 1;
    } else {
        float weight = boxWeight(probe, query.point);
        claims.heaviest = max(claims.heaviest, weight);
        if (weight > 0.0f && faces(probe, query.point, query.normal)) {
            float seen = visibility(probe, query.point, query.normal);
            claims.rivalry = max(claims.rivalry, min(2.0f * weight * seen, 1.0f));
            twins = 0;
        }
    }
    claims.entries.x += 1 + twins;
    return claims;
}

Claims claimsOn(ProbeQuery query, ivec2 entries) {
    Claims claims;
    claims.holder = -1;
    claims.twins = 0;
    claims.holderBox = -1;
    claims.holders = 0;
    claims.rivalry = 0.0f;
    claims.heaviest = 0.0f;
    claims.entries = entries;
    do {
        if (claims.entries.x < claims.entries.y) claims = withClaim(claims, query);
    } while (claims.entries.x < claims.entries.y);
    return claims;
}

// The few probes that serve a point, heaviest first. Their shares and `uncovered` sum to 1.
struct ProbePicks {
    ivec4 probes;
    vec4 shares;
    float uncovered;
    bool settled;  // They are all twins, and leave nothing uncovered.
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

// The running sums over a point's candidates.
struct Tally {
    ProbePicks picks;
    float cover;
    vec4 between;  // The outward directions, and their lengths.
    int rank;
    float rankCover;
    float left;  // By the higher ranks.
};

Tally withCandidate(Tally tally, ProbeQuery query, int index, Claims claims) {
    ProbeRecord probe = PROBE_SET.probes[index];
    bool held = holds(probe, query.point, query.normal);
    float weight = max(boxWeight(probe, query.point), held ? 0.01f : 0.0f);
    float bridge = 0.0f;
    if (claims.holder < 0) {
        bridge = bridgeWeight(probe, query.point);
        vec3 outward = outwardFrom(probe, query.point, query.normal);
        tally.between += bridge * vec4(outward, length(outward));
    }
    if (weight + bridge > 0.0f) {
        float seen = 0.0f;
        bool contested = claims.holder < 0 || claims.rivalry > 0.0f;
        if (contested && faces(probe, query.point, query.normal)) seen = visibility(probe, query.point, query.normal);
        if (held) seen = mix(1.0f, seen, claims.rivalry);
        if (probe.rank != tally.rank) {
            tally.left *= max(1.0f - 2.0f * tally.rankCover, 0.0f);
            tally.rank = probe.rank;
            tally.rankCover = 0.0f;
        }
        tally.rankCover += weight * seen;
        tally.cover += held ? 0.5f : weight * seen;
        // A probe that cannot see the point has a say only where no other can.
        float inGap = max(1.0f - 2.0f * claims.heaviest, 0.0f);
        float say = weight * (seen + (held ? 1e-3f : 0.0f)) + bridge * (0.2f * inGap * seen + 1e-6f);
        tally.picks = withPick(tally.picks, index, tally.left * say * nearness(probe, query.point));
    }
    return tally;
}

ProbePicks noPicks() {
    ProbePicks picks;
    picks.probes = ivec4(0);
    picks.shares = vec4(0.0f);
    picks.uncovered = 1.0f;
    picks.settled = false;
    return picks;
}

// From weights to shares. Subtracting the weight at which a probe drops out lets it go without a step.
ProbePicks sharedOut(ProbePicks picks, float uncovered) {
    float cut = max(0.98f * picks.shares.w, 0.15f * picks.shares.x);
    vec3 kept = max(vec3(picks.shares.x, picks.shares.y, picks.shares.z) - cut, vec3(0.0f));
    picks.uncovered = kept.x > 0.0f ? uncovered : 1.0f;
    picks.shares = vec4(kept * ((1.0f - picks.uncovered) / max(kept.x + kept.y + kept.z, 1e-35f)), 0.0f);
    return picks;
}

ProbePicks pickContested(ProbeQuery query, ivec2 entries, Claims claims) {
    Tally tally;
    tally.picks = noPicks();
    tally.cover = 0.0f;
    tally.between = vec4(0.0f);
    tally.rank = -1;
    tally.rankCover = 0.0f;
    tally.left = 1.0f;
    do {
        if (entries.x < entries.y) tally = withCandidate(tally, query, candidate(entries.x++), claims);
    } while (entries.x < entries.y);
    // Opposed directions cancel: two give 2, and two at a right angle 0.6.
    vec4 between = tally.between;
    float cover =
        tally.cover + 0.5f * smoothstep(0.6f, 1.6f, between.w - length(vec3(between.x, between.y, between.z)));
    return sharedOut(tally.picks, uncoveredShare(query.tier, cover));
}

ProbePicks pickTwins(vec3 point, int first, int last) {
    ProbePicks picks = noPicks();
    picks.settled = true;
    do {
        if (first <= last) picks = withPick(picks, first, nearness(PROBE_SET.probes[first], point));
        first += 1;
    } while (first <= last);
    return sharedOut(picks, 0.0f);
}

// With `anyTwin`, one twin may take the shares of all: for a caller that reads only what twins have in common.
ProbePicks pickVisible(ProbeQuery query, bool anyTwin) {
    ivec2 entries = candidatesAt(query.point);
    Claims claims = claimsOn(query, entries);
    if (claims.holders != 1 || claims.rivalry > 0.0f) return pickContested(query, entries, claims);
    if (claims.twins > 0 && !anyTwin) return pickTwins(query.point, claims.holder, claims.holder + claims.twins);
    ProbePicks picks = noPicks();
    picks.probes.x = claims.holder;
    picks.shares.x = 1.0f;
    picks.uncovered = 0.0f;
    picks.settled = true;
    return picks;
}

ProbeWalk beginVisible(ProbePicks picks) {
    return beginWalk(
        ivec2(0, picks.shares.z > 0.0f ? 3 : (picks.shares.y > 0.0f ? 2 : (picks.shares.x > 0.0f ? 1 : 0))));
}

ProbeWalk stepVisible(ProbeWalk walk, ProbeQuery query, ProbePicks picks) {
    int pick = walk.entries.x;
    walk = stepTo(walk, query, pick == 0 ? picks.probes.x : (pick == 1 ? picks.probes.y : picks.probes.z));
    float share = pick == 0 ? picks.shares.x : (pick == 1 ? picks.shares.y : picks.shares.z);
    walk.weight = walk.fallback ? picks.uncovered : share;
    walk.total += walk.weight;
    if (walk.entries.x == walk.entries.y && picks.uncovered == 0.0f) walk.entries.x += 1;
    return walk;
}

// A walk under either blend.
struct BlendWalk {
    ProbeWalk at;
    ProbePicks picks;
    bool twinNext;  // If set, the next step is a twin of this one.
};

BlendWalk beginBlend(ProbeQuery query, bool anyTwin) {
    BlendWalk walk;
    walk.twinNext = false;
    if (query.blend == blendVisible) {
        walk.picks = pickVisible(query, anyTwin);
        walk.at = beginVisible(walk.picks);
    } else {
        walk.picks = noPicks();
        walk.at = beginWalk(candidatesAt(query.point));
    }
    return walk;
}

BlendWalk beginBlend(ProbeQuery query) {
    return beginBlend(query, false);
}

BlendWalk stepBlend(BlendWalk walk, ProbeQuery query) {
    if (query.blend == blendVisible) {
        walk.at = stepVisible(walk.at, query, walk.picks);
        walk.twinNext = walk.picks.settled && walking(walk.at);
    } else {
        walk.twinNext = walk.at.entries.x < walk.at.entries.y && twinsAfter(walk.at.entries.x) > 0;
        walk.at = stepEqual(walk.at, query);
    }
    return walk;
}
