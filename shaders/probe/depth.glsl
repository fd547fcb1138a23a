// Follows a reflected ray through the surfaces that the probes captured, passing it from probe to probe in the manner
// of McGuire et al., "Real-Time Global Illumination using Precomputed Light Field Probes" (2017). Include it after
// visibility.glsl.
//
// Levels 1 and 2 of probeSurface() divide a face into coarse cells, each with a plane in front of all that the cell
// shows, so that a ray crosses open space in a few strides. An includer without them defines PROBE_COARSE_LEVELS as 0.
#ifndef PROBE_COARSE_LEVELS
#define PROBE_COARSE_LEVELS 2
#endif
#ifndef PROBE_FINE_CELLS
#define PROBE_FINE_CELLS 64.0f  // Strides across a face, for a mirror, where the ray is near a surface.
#endif

#ifndef THICK
#define THICK 0.15f
#define FIRST 0.04f
#define GROW 1.2f
#define HOPS 16.0f
#define DOUBT1 0.5f
#define DOUBT2 0.2f
#endif
const float coarseCells = 16.0f;  // Across a face at level 1; level 2 has a quarter of that.
const float onSurface = 0.003f;   // The depth ratio's tolerance.

// The part of a reflection that is traced. A wide lobe has no one hit, and the box serves it as well.
float tracedPart(ProbeQuery query, ProbeRecord probe) {
    if (query.parallax != parallaxDepth || probe.parallax == 0) return 0.0f;
    return 1.0f - smoothstep(0.3f, 0.45f, query.roughness);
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

// How far a ray goes from `at` before it is just inside the next cell. Both vectors are in the face's frame.
float cellExit(vec3 at, vec3 ray, vec2 uv, float cells) {
    vec2 side = step(vec2(at.x, at.y) * ray.z, vec2(ray.x, ray.y) * at.z) * 2.0f - 1.0f;
    vec2 edge = (floor(min(uv, vec2(0.99999f)) * cells) + 0.5f + 0.505f * side) * (2.0f / cells) - 1.0f;
    vec2 exits = abs(edge * at.z - vec2(at.x, at.y)) / max(side * (vec2(ray.x, ray.y) - edge * ray.z), vec2(1e-12f));
    return min(exits.x, exits.y);
}

// A ray's progress in one probe's sight.
struct March {
    float t;
    float clear;   // The ray is known to be in sight up to here,...
    float hidden;  // ...and out of sight here.
    vec2 leave;    // Where it leaves the cells of levels 1 and 2 that it could not stride over.
    vec3 surface;  // The plane that it hit, or else the last that it was in front of.
    bool hit;
    int stepsLeft;  // Made negative when the march ends.
};

const float never = 3e38f;

// Where the ray stands against the plane of the cell that it is in.
struct Reading {
    vec3 plane;
    float gap;       // 1 minus the depth ratio.
    float crossing;  // Where it meets the plane from the front.
    float exit;      // Where it leaves the cell.
    float depth;
};

March strideCoarse(March march, Reading reading, int level) {
    if (reading.gap < 0.0f || reading.crossing < reading.exit) {
        march.leave = level == 1 ? vec2(reading.exit, march.leave.y) : vec2(-1.0f, reading.exit);
    }
    if (reading.gap >= 0.0f) {
        march.t = min(reading.crossing, reading.exit);
        march.clear = march.t;
    }
    return march;
}

March strideFine(March march, Reading reading) {
    march.hit = abs(reading.gap) < onSurface && abs(reading.crossing - march.t) < 0.05f * reading.depth;
    if (reading.gap > -onSurface) {
        march.clear = march.t;
        march.surface = reading.plane;
    } else {
        march.hidden = march.t;
    }
    bool lost = march.hidden - march.clear < 0.006f * reading.depth;
    if (march.hit || lost) {
        march.t = march.hit ? reading.crossing : march.hidden;
        march.stepsLeft = -march.stepsLeft;
    } else if (march.hidden < never) {
        // Either the ray crossed this plane since it was last in sight, or it passed behind an edge.
        bool between = reading.crossing > march.clear && reading.crossing < march.hidden;
        march.t = between ? reading.crossing : 0.5f * (march.clear + march.hidden);
    } else {
        march.t = reading.crossing > march.t ? min(reading.crossing, reading.exit) : reading.exit;
    }
    return march;
}

// Goes on from `march.t` until the ray hits a surface, reaches the sky or is lost from the probe's sight.
March marchInProbe(ProbeRecord probe, vec3 origin, vec3 ray, float fineCells, March march) {
    vec3 start = origin - probe.capture;
    float sky = 1e4f * length(probe.halfSize);
    march.clear = march.t;
    march.hidden = never;
    march.leave = vec2(-1.0f);
    do {
        if (march.stepsLeft > 0) {
            march.stepsLeft -= 1;
            int level = march.t >= march.leave.y ? 2 : (march.t >= march.leave.x ? 1 : 0);
            level = march.hidden < never ? 0 : min(level, PROBE_COARSE_LEVELS);
            vec3 at = start + march.t * ray;
            int face = cubeFace(at);
            vec3 inFace = intoFace(face, at);
            vec2 uv = faceUv(inFace);
            float cells = level == 0 ? fineCells : (level == 1 ? coarseCells : 0.25f * coarseCells);
            Reading reading;
            reading.plane = probeSurface(probe, level, face, uv);
            reading.gap = 1.0f - dot(reading.plane, at);
            float closing = dot(reading.plane, ray);
            reading.crossing = closing > 0.0f ? march.t + reading.gap / closing : never;
            reading.exit = march.t + cellExit(inFace, intoFace(face, ray), uv, cells);
            reading.depth = inFace.z;
            if (level > 0) {
                march = strideCoarse(march, reading, level);
            } else {
                march = strideFine(march, reading);
            }
            if (march.t > sky) {
                march.t = sky;
                march.hit = true;
                march.surface = ray / sky;
                march.stepsLeft = -abs(march.stepsLeft);
            }
        }
    } while (march.stepsLeft > 0);
    march.stepsLeft = -march.stepsLeft;
    return march;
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
    vec3 plane = probeSurface(probe, 0, face, faceUv(intoFace(face, offset)));
    float ratio = dot(plane, offset);
    float range = max(length(offset), 1e-10f);
    if (ratio < 1.0f + onSurface) {
        float facing = ratio * inversesqrt(max(dot(plane, plane), 1e-30f)) / range;
        float sharpness = favour * (0.1f + facing * ratio) / (range * range);
        if (sharpness > found.sharpness) found.sharpest = index;
        found.sharpness = max(found.sharpness, sharpness);
    } else if (range - range / ratio < found.behind &&
               smallestOf(probe.halfSize * 1.002f - abs(intoBox(probe, point - probe.center))) > 0.0f) {
        float closing = dot(plane, ray);
        found.home = index;
        found.behind = range - range / ratio;
        found.toPlane = (1.0f - ratio) / (abs(closing) > 1e-20f ? closing : 1e-20f);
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

// A ray's progress from probe to probe.
struct Trace {
    March march;
    ProbeHit end;
    ProbeHit lastSeen;
    float blindStep;  // 0 while a probe sees the ray.
    bool atWall;
    int hopsLeft;
};

// No probe sees the ray. It goes on blind, but never out of the box: a wall may stand there.
Trace stepBlind(Trace trace, Witnesses found, float room, float wall) {
    float t = trace.march.t;
    if (found.behind < min(THICK * room, 0.3f * t)) {
        // It is just behind a surface, so it is inside that object.
        trace.end.reach = found.toPlane > -trace.blindStep && found.toPlane < 0.0f ? t + found.toPlane : t;
        trace.end.doubt = DOUBT1 * found.behind;
        trace.hopsLeft = 0;
    } else if (trace.atWall || found.home < 0) {
        trace.hopsLeft = 0;
        if (found.home < 0 && trace.lastSeen.probe >= 0 && length(trace.march.surface) * room < 1e-2f) trace.end.probe = -1;
    } else {
        trace.blindStep = FIRST * room + GROW * trace.blindStep;
        float step = found.toPlane > 0.0f ? min(trace.blindStep, 0.95f * found.toPlane + 0.005f * room) : trace.blindStep;
        trace.atWall = t + step >= wall - 0.02f * room;
        trace.march.t = trace.atWall ? max(wall - 0.02f * room, t) : t + step;
    }
    return trace;
}

Trace hop(Trace trace, ProbeQuery query, vec3 origin) {
    trace.hopsLeft -= 1;
    if (trace.blindStep == 0.0f) {
        float fineCells = query.roughness < 0.18f ? PROBE_FINE_CELLS : 0.5f * PROBE_FINE_CELLS;
        ProbeRecord seer = PROBE_SET.probes[trace.end.probe];
        trace.march = marchInProbe(seer, origin, query.ray, fineCells, trace.march);
        if (trace.march.clear > 0.0f) {
            trace.lastSeen.probe = trace.end.probe;
            trace.lastSeen.reach = trace.march.clear;
        }
    }
    vec3 point = origin + trace.march.t * query.ray;
    // A hit is judged from just in front of its surface, which probes on the other side then cannot see.
    float clearance = 0.01f * length(point - PROBE_SET.probes[trace.end.probe].capture);
    if (trace.march.hit) point -= normalize(trace.march.surface * 1e6f) * clearance;
    Witnesses found = witnessesOf(point, query.ray, trace.end.probe);
    if (found.sharpest >= 0) {
        trace.end.probe = found.sharpest;
    } else if (found.home >= 0 && !trace.march.hit) {
        trace.end.probe = found.home;
    }

    if (trace.march.hit) {
        // Measured from the true origin, so that the lift does not shift the picture.
        float shift = dot(trace.march.surface, origin - query.point) / dot(trace.march.surface, query.ray);
        trace.end.reach = trace.march.t + clamp(shift, -0.1f * abs(trace.march.t), 0.1f * abs(trace.march.t));
        trace.end.doubt = 0.0f;
        trace.hopsLeft = 0;
    } else {
        // Until more is known, the ray ends on the box.
        ProbeRecord probe = PROBE_SET.probes[trace.end.probe];
        float room = smallestOf(probe.halfSize);
        trace.end.reach = trace.march.t + max(boxExit(probe, point, query.ray), 0.0f);
        trace.end.doubt = DOUBT2 * room;
        if (found.sharpest < 0) {
            trace = stepBlind(trace, found, room, trace.end.reach);
        } else {
            trace.blindStep = 0.0f;
            trace.atWall = false;
            if (trace.march.stepsLeft == 0) trace.hopsLeft = 0;
        }
    }
    return trace;
}

ProbeHit traceProbes(ProbeQuery query, int first) {
    vec3 origin = query.point + query.normal * (0.004f * length(query.point - PROBE_SET.probes[first].capture));
    Trace trace;
    trace.march.t = 0.0f;
    trace.march.clear = 0.0f;
    trace.march.hidden = never;
    trace.march.leave = vec2(0.0f);
    trace.march.surface = query.ray;
    trace.march.hit = false;
    trace.march.stepsLeft = int(160.0f - 280.0f * query.roughness);
    trace.end.probe = first;
    trace.end.reach = 0.0f;
    trace.end.doubt = 0.0f;
    trace.lastSeen = trace.end;
    trace.lastSeen.probe = -1;
    trace.blindStep = 0.0f;
    trace.atWall = false;
    trace.hopsLeft = int(HOPS - 20.0f * query.roughness);
    do {
        if (trace.hopsLeft > 0) trace = hop(trace, query, origin);
    } while (trace.hopsLeft > 0);
    trace.end.reach = max(trace.end.reach, 1e-10f);
    return trace.end;
}

ProbeTap tapOfHit(ProbeQuery query, ProbeHit hit) {
    query.width += hit.doubt;
    return tapAt(query, PROBE_SET.probes[max(hit.probe, 0)].capture, hit.probe < 0 ? 0.0f : hit.reach);
}

int cubeOfHit(ProbeHit hit) { return hit.probe < 0 ? skyCube : PROBE_SET.probes[hit.probe].cube; }
