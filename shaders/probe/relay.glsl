// Passes a reflected ray from probe to probe until one sees it hit, in the manner of McGuire et al., "Real-Time Global
// Illumination using Precomputed Light Field Probes" (2017). depth.glsl includes it.

// What the probes near a point of the ray know of it. Each index is -1 if there is no such probe.
struct Witnesses {
    int sharpest;  // Of those that see the point, the one with the most texels there.
    float sharpness;
    int home;       // Of those whose box holds it, the one in which it is least far behind a surface,...
    float behind;   // ...how far that is,...
    float toPlane;  // ...and how far along the ray that surface's plane lies.
};

Witnesses withWitness(Witnesses found, int index, vec3 point, vec3 ray, float favour) {
    ProbeRecord probe = PROBE_SET.probes[index];
    vec3 offset = point - probe.capture;
    int face = cubeFace(offset);
    vec2 uv = faceUv(intoFace(face, offset));
    vec3 plane = probeSurface(probe, 0, face, uv);
    float ratio = dot(plane, offset);
    float range = max(length(offset), 1e-10f);
    if (ratio < 1.0f + onSurface) {
        float facing = ratio * inversesqrt(max(dot(plane, plane), 1e-30f)) / range;
        float sharpness = favour * (0.1f + facing * ratio) / (range * range);
        if (sharpness > found.sharpness) found.sharpest = index;
        found.sharpness = max(found.sharpness, sharpness);
    } else if (smallestOf(probe.halfSize * 1.002f - abs(intoBox(probe, point - probe.center))) > 0.0f) {
        // At an outline the plane is nearly edge-on, and its distance holds only at the texel's middle.
        float texels = float(PROBE_SET.resolution);
        vec3 middle = normalize(faceDirection(face, (floor(min(uv, vec2(0.99999f)) * texels) + 0.5f) / texels));
        float behind = max(range - 1.0f / max(dot(plane, middle), 1e-20f), 0.0f);
        float closing = dot(plane, ray);
        if (behind < found.behind) {
            found.home = index;
            found.behind = behind;
            found.toPlane = (1.0f - ratio) / (abs(closing) > 1e-20f ? closing : 1e-20f);
        }
    }
    return found;
}

Witnesses witnessesOf(vec3 point, vec3 ray, int current) {
    Witnesses found;
    found.sharpest = -1;
    found.sharpness = 0.0f;
    found.home = -1;
    found.behind = never;
    found.toPlane = never;
    ivec2 entries = candidatesAt(point);
    do {
        if (entries.x < entries.y) {
            int index = candidate(entries.x++);
            found = withWitness(found, index, point, ray, index == current ? 1.5f : 1.0f);
        }
    } while (entries.x < entries.y);
    return found;
}

// Where a ray ends, and whose cube shows that place.
struct ProbeHit {
    int probe;  // -1 for the sky.
    float reach;
    float doubt;  // How far from there it may really end; blur by that. It is 0 for a seen hit, and for the sky.
};

// A ray that passed close behind a surface may have met the object's hidden side. Showing some of both keeps that
// guess from cutting a ragged edge.
struct ProbeHits {
    ProbeHit end;
    ProbeHit grazed;
    float grazedShare;
    vec3 away;  // The opposite of the normal at the end, if a probe saw it.
};

// A ray's progress from probe to probe.
struct Trace {
    March march;
    ProbeHits hits;
    ProbeHit beside;  // Shortly before a probe last lost sight of it.
    float blindStep;  // 0 while a probe sees the ray.
    float close;      // How close behind a surface its last blind step was, from 0 to 1.
    bool atWall;
    int hopsLeft;
};

// Guesses whether a ray that no probe sees is inside an object. `room` is the box's least half-extent.
Trace withGraze(Trace trace, Witnesses found, float room) {
    float t = trace.march.t;
    // About to come out through the surface, it must be.
    bool emerging = found.toPlane > 0.0f && found.toPlane < min(0.04f * room, 0.3f * t) && found.behind < 0.3f * room;
    float thickness = min(0.3f * room, 0.5f * t) + 1e-20f;
    float close = emerging ? 1.0f : 1.0f - smoothstep(0.2f, 1.0f, found.behind / thickness);
    // Few things are much deeper than they are wide, so a guess counts only if the ray is still there a step later.
    bool sure = emerging || trace.atWall || found.behind < 0.02f * room;
    float share = max(sure ? close : 0.0f, found.behind < 2.0f * thickness ? trace.close : 0.0f);
    trace.close = close;
    if (share > trace.hits.grazedShare) {
        bool entered = found.toPlane > -trace.blindStep && found.toPlane < 0.0f;
        trace.hits.grazed.probe = found.home;
        trace.hits.grazed.reach = entered ? t + found.toPlane : t;
        trace.hits.grazed.doubt = 0.4f * min(found.behind, thickness);
        trace.hits.grazedShare = share;
    }
    return trace;
}

// No probe sees the ray. It goes on blind, but never out of the box: a wall may stand there.
Trace stepBlind(Trace trace, Witnesses found, float room, float wall) {
    trace = withGraze(trace, found, room);
    float t = trace.march.t;
    if (trace.hits.grazedShare == 1.0f || trace.atWall || found.home < 0) {
        trace.hopsLeft = 0;
    } else {
        trace.blindStep = 0.04f * room + 1.2f * trace.blindStep;
        float step = trace.close > trace.hits.grazedShare ? 0.5f * found.behind : trace.blindStep;
        if (found.toPlane > 0.01f * room) step = min(step, 0.9f * found.toPlane);
        trace.atWall = t + step >= wall - 0.02f * room;
        trace.march.t = trace.atWall ? max(wall - 0.02f * room, t) : t + step;
    }
    return trace;
}

// Once a ray is out of a probe's box, another may have finer texels where it is. `point` is `t` along the ray.
float pauseFor(ProbeRecord probe, vec3 point, vec3 ray, float t) {
    probe.halfSize += 0.1f * smallestOf(probe.halfSize);
    return t + max(boxExit(probe, point, ray), length(point - probe.capture) * 0.5f);
}

// Goes on in the sight of the probe that has the ray.
Trace stepSeen(Trace trace, ProbeQuery query, vec3 origin) {
    ProbeRecord seer = PROBE_SET.probes[trace.hits.end.probe];
    float from = trace.march.t;
    float fineCells = query.roughness < 0.18f ? PROBE_FINE_CELLS : 0.5f * PROBE_FINE_CELLS;
    trace.march = marchInProbe(seer, origin, query.ray, fineCells, trace.march);
    float clear = trace.march.clear;
    if (clear > from) {
        trace.beside.probe = trace.hits.end.probe;
        trace.beside.doubt = 0.03f * length(origin + clear * query.ray - seer.capture);
        trace.beside.reach = max(clear - trace.beside.doubt, 0.5f * (from + clear));
    }
    return trace;
}

// Gives the ray to the probe that sees it best, if one does.
Trace handOver(Trace trace, ProbeQuery query, vec3 origin) {
    vec3 point = origin + trace.march.t * query.ray;
    Witnesses found = witnessesOf(point, query.ray, trace.hits.end.probe);
    // A probe that only paused keeps the ray, even where it is no candidate.
    if (found.sharpest < 0 && trace.march.hidden == never) found.sharpest = trace.hits.end.probe;
    if (max(found.sharpest, found.home) >= 0) trace.hits.end.probe = found.sharpest >= 0 ? found.sharpest : found.home;

    // Until more is known, the ray ends on the box.
    ProbeRecord probe = PROBE_SET.probes[trace.hits.end.probe];
    float room = smallestOf(probe.halfSize);
    trace.hits.end.reach = trace.march.t + max(boxExit(probe, point, query.ray), 0.0f);
    trace.hits.end.doubt = 0.2f * room;
    if (found.sharpest < 0) return stepBlind(trace, found, room, trace.hits.end.reach);
    trace.march.pause = pauseFor(probe, point, query.ray, trace.march.t);
    trace.blindStep = 0.0f;
    trace.close = 0.0f;
    trace.atWall = false;
    if (trace.march.stepsLeft == 0) trace.hopsLeft = 0;
    return trace;
}

Trace relay(ProbeQuery query, vec3 origin, int first) {
    Trace trace;
    trace.march.t = 0.0f;
    trace.march.clear = 0.0f;
    trace.march.hidden = never;
    trace.march.pause = pauseFor(PROBE_SET.probes[first], origin, query.ray, 0.0f);
    trace.march.leave = vec2(0.0f);
    trace.march.surface = query.ray;
    trace.march.hit = false;
    trace.march.stepsLeft = int(160.0f - 280.0f * query.roughness);
    trace.hits.end.probe = first;
    trace.hits.end.reach = 0.0f;
    trace.hits.end.doubt = 0.0f;
    trace.hits.grazed = trace.hits.end;
    trace.hits.grazedShare = 0.0f;
    trace.hits.away = vec3(0.0f);
    trace.beside = trace.hits.end;
    trace.blindStep = 0.0f;
    trace.close = 0.0f;
    trace.atWall = false;
    trace.hopsLeft = int(18.0f - 20.0f * query.roughness);
    do {
        if (trace.hopsLeft > 0) {
            if (trace.blindStep == 0.0f) trace = stepSeen(trace, query, origin);
            trace.hopsLeft = trace.march.hit ? 0 : trace.hopsLeft - 1;
            if (!trace.march.hit) trace = handOver(trace, query, origin);
        }
    } while (trace.hopsLeft > 0);
    return trace;
}
