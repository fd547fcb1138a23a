// Passes a reflected ray from probe to probe until one sees it hit, in the manner of McGuire et al., "Real-Time Global
// Illumination using Precomputed Light Field Probes" (2017). Include it after march.glsl.

// The part of a reflection that is traced. A wide lobe has no one hit, and the box serves it as well.
float tracedPart(ProbeQuery query, ProbeRecord probe) {
    if (query.parallax != parallaxDepth || probe.parallax == 0) return 0.0f;
    return 1.0f - smoothstep(0.3f, tracedBelow, query.roughness);
}

// All the probes of a blend would find the same hit, so one ray stands for them, and starts in the heaviest.
struct TraceStart {
    int probe;
    float heaviest;
    float weight;
    float gain;  // `weight`, with each probe's intensity.
};

TraceStart noTrace() {
    TraceStart start;
    start.probe = 0;
    start.heaviest = 0.0f;
    start.weight = 0.0f;
    start.gain = 0.0f;
    return start;
}

TraceStart withTraced(TraceStart start, ProbeWalk walk, float part) {
    float weight = walk.weight * part;
    if (weight > start.heaviest) start.probe = walk.index;
    start.heaviest = max(start.heaviest, weight);
    start.weight += weight;
    start.gain += weight * walk.probe.intensity;
    return start;
}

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
    float doubt;  // How far from there it may really end; blur by that.
};

// A ray that passed close behind a surface may have met the object's hidden side. Showing some of both keeps that
// guess from cutting a ragged edge.
struct ProbeHits {
    ProbeHit end;
    ProbeHit grazed;
    float grazedShare;
};

// A ray's progress from probe to probe.
struct Trace {
    March march;
    ProbeHits hits;
    float blindStep;  // 0 while a probe sees the ray.
    bool atWall;
    int hopsLeft;
};

// No probe sees the ray. It goes on blind, but never out of the box: a wall may stand there. `room` is the box's
// least half-extent, and the scale of the guesses.
Trace stepBlind(Trace trace, Witnesses found, float room, float wall) {
    float t = trace.march.t;
    // About to come out through the surface, the ray must be inside the object.
    bool emerging = found.toPlane > 0.0f && found.toPlane < min(0.04f * room, 0.3f * t) && found.behind < 0.3f * room;
    float thickness = min(0.3f * room, 0.5f * t) + 1e-20f;
    float share = emerging ? 1.0f : 1.0f - smoothstep(0.2f, 1.0f, found.behind / thickness);
    if (share > trace.hits.grazedShare) {
        bool entered = found.toPlane > -trace.blindStep && found.toPlane < 0.0f;
        trace.hits.grazed.probe = found.home;
        trace.hits.grazed.reach = entered ? t + found.toPlane : t;
        trace.hits.grazed.doubt = 0.7f * min(found.behind, thickness);
        trace.hits.grazedShare = share;
    }
    if (share == 1.0f || trace.atWall || found.home < 0) {
        trace.hopsLeft = 0;
        bool pastSky = length(trace.march.surface) * room < 1e-2f && trace.march.clear > 0.0f;
        if (found.home < 0 && pastSky) trace.hits.end.probe = -1;
    } else {
        trace.blindStep = 0.04f * room + 1.2f * trace.blindStep;
        float step = found.toPlane > 0.01f * room ? min(trace.blindStep, 0.9f * found.toPlane) : trace.blindStep;
        trace.atWall = t + step >= wall - 0.02f * room;
        trace.march.t = trace.atWall ? max(wall - 0.02f * room, t) : t + step;
    }
    return trace;
}

Trace hop(Trace trace, ProbeQuery query, vec3 origin) {
    trace.hopsLeft -= 1;
    if (trace.blindStep == 0.0f) {
        float fineCells = query.roughness < 0.18f ? PROBE_FINE_CELLS : 0.5f * PROBE_FINE_CELLS;
        ProbeRecord seer = PROBE_SET.probes[trace.hits.end.probe];
        trace.march = marchInProbe(seer, origin, query.ray, fineCells, trace.march);
    }
    vec3 point = origin + trace.march.t * query.ray;
    // A hit is judged from just in front of its surface, which probes on the other side then cannot see.
    float clearance = 0.01f * length(point - PROBE_SET.probes[trace.hits.end.probe].capture);
    if (trace.march.hit) point -= normalize(trace.march.surface * 1e6f) * clearance;
    Witnesses found = witnessesOf(point, query.ray, trace.hits.end.probe);
    if (found.sharpest >= 0) {
        trace.hits.end.probe = found.sharpest;
    } else if (found.home >= 0 && !trace.march.hit) {
        trace.hits.end.probe = found.home;
    }

    if (trace.march.hit) {
        // Measured from the true origin, so that the lift does not shift the picture.
        float shift = dot(trace.march.surface, origin - query.point) / dot(trace.march.surface, query.ray);
        trace.hits.end.reach = trace.march.t + clamp(shift, -0.1f * abs(trace.march.t), 0.1f * abs(trace.march.t));
        trace.hits.end.doubt = 0.0f;
        trace.hopsLeft = 0;
    } else {
        // Until more is known, the ray ends on the box.
        ProbeRecord probe = PROBE_SET.probes[trace.hits.end.probe];
        float room = smallestOf(probe.halfSize);
        trace.hits.end.reach = trace.march.t + max(boxExit(probe, point, query.ray), 0.0f);
        trace.hits.end.doubt = 0.2f * room;
        if (found.sharpest < 0) {
            trace = stepBlind(trace, found, room, trace.hits.end.reach);
        } else {
            trace.blindStep = 0.0f;
            trace.atWall = false;
            if (trace.march.stepsLeft == 0) trace.hopsLeft = 0;
        }
    }
    return trace;
}

ProbeHits traceProbes(ProbeQuery query, int first) {
    vec3 origin = query.point + query.normal * (0.004f * length(query.point - PROBE_SET.probes[first].capture));
    Trace trace;
    trace.march.t = 0.0f;
    trace.march.clear = 0.0f;
    trace.march.hidden = never;
    trace.march.leave = vec2(0.0f);
    trace.march.surface = query.ray;
    trace.march.hit = false;
    trace.march.stepsLeft = int(160.0f - 280.0f * query.roughness);
    trace.hits.end.probe = first;
    trace.hits.end.reach = 0.0f;
    trace.hits.end.doubt = 0.0f;
    trace.hits.grazed = trace.hits.end;
    trace.hits.grazedShare = 0.0f;
    trace.blindStep = 0.0f;
    trace.atWall = false;
    trace.hopsLeft = int(16.0f - 20.0f * query.roughness);
    do {
        if (trace.hopsLeft > 0) trace = hop(trace, query, origin);
    } while (trace.hopsLeft > 0);
    trace.hits.end.reach = max(trace.hits.end.reach, 1e-10f);
    return trace.hits;
}

ProbeTap tapOfHit(ProbeQuery query, ProbeHit hit) {
    query.width += hit.doubt;
    // At a slant the lobe narrows across the plane of incidence; a round one of about its area stands in.
    query.roughness *= pow(max(dot(query.ray, query.normal), 0.05f), 0.12f);
    return tapAt(query, PROBE_SET.probes[max(hit.probe, 0)].capture, hit.probe < 0 ? 0.0f : hit.reach);
}

// The traced part of a blend, to add to its box samples.
vec3 tracedReflection(ProbeQuery query, TraceStart start) {
    if (start.weight <= 0.0f) return vec3(0.0f);
    ProbeHits hits = traceProbes(query, start.probe);
    vec3 sum = vec3(0.0f);
    vec2 shares = vec2(1.0f - hits.grazedShare, hits.grazedShare);
    do {  // Most rays need only one of the two samples.
        if (shares.x + shares.y > 0.0f) {
            ProbeHit hit = hits.grazed;
            if (shares.x > 0.0f) hit = hits.end;
            ProbeTap tap = tapOfHit(query, hit);
            int cube = hit.probe < 0 ? skyCube : PROBE_SET.probes[hit.probe].cube;
            sum += (shares.x > 0.0f ? shares.x : shares.y) * sampleProbeCube(cube, tap.direction, tap.mip);
            shares = vec2(0.0f, shares.x > 0.0f ? shares.y : 0.0f);
        }
    } while (shares.y > 0.0f);
    return start.gain * sum;
}
