// Traced reflections: which are traced, and what colour a ray's end has. Include it after march.glsl.
#include "relay.glsl"

// The part of a reflection that is traced. A wide lobe has no one hit, and the box serves it as well. Nor has a pixel
// on a tight curve, where one ray would sparkle.
float tracedPart(ProbeQuery query, ProbeRecord probe) {
    if (query.parallax != parallaxDepth || probe.parallax == 0) return 0.0f;
    return (1.0f - smoothstep(0.3f, tracedBelow, query.roughness)) * (1.0f - smoothstep(0.08f, 0.25f, query.spread));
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

vec3 planeToward(ProbeRecord probe, vec3 offset) {
    int face = cubeFace(offset);
    return probeSurface(probe, 0, face, faceUv(intoFace(face, offset)));
}

// How well a captured plane agrees with a point and its normal, from 0 to 1. `away` is the normal's opposite.
float agreement(vec3 plane, vec3 offset, vec3 away, float tolerance) {
    float distance = inversesqrt(max(dot(plane, plane), 1e-30f));
    float off = abs(1.0f - dot(plane, offset)) * distance;
    return clamp(2.0f - off / tolerance, 0.0f, 1.0f) * clamp(2.5f * dot(plane, away) * distance - 1.0f, 0.0f, 1.0f);
}

// Of the probes that captured the surface at a hit, the one with the most texels there.
int sharpestAt(vec3 point, vec3 away, int finder) {
    vec3 seen = point - PROBE_SET.probes[finder].capture;
    float tolerance = 0.005f * length(seen);
    int sharpest = finder;
    float most = 1.3f * dot(away, normalize(seen)) / dot(seen, seen);
    ivec2 entries = candidatesAt(point);
    do {
        if (entries.x < entries.y) {
            int index = candidate(entries.x++);
            ProbeRecord probe = PROBE_SET.probes[index];
            vec3 offset = point - probe.capture;
            float sharpness = dot(away, normalize(offset)) / dot(offset, offset);
            if (sharpness > most) {
                sharpness *= agreement(planeToward(probe, offset), offset, away, tolerance);
                if (sharpness > most) sharpest = index;
                most = max(most, sharpness);
            }
        }
    } while (entries.x < entries.y);
    return sharpest;
}

ProbeHits traceProbes(ProbeQuery query, int first) {
    vec3 lift = query.normal * (0.004f * length(query.point - PROBE_SET.probes[first].capture));
    Trace trace = relay(query, query.point + lift, first);
    ProbeHits hits = trace.hits;
    vec3 shown = vec3(1e10f);  // The plane at the end; very near if none is known.
    if (trace.march.hit) {
        shown = trace.march.surface;
        // Measured from the true origin, so that the lift does not shift the picture.
        float shift = dot(trace.march.surface, lift) / dot(trace.march.surface, query.ray);
        hits.end.reach = trace.march.t + clamp(shift, -0.1f * abs(trace.march.t), 0.1f * abs(trace.march.t));
        hits.end.doubt = 0.0f;
        hits.away = normalize(trace.march.surface * 1e6f);
        hits.end.probe = sharpestAt(query.point + hits.end.reach * query.ray, hits.away, hits.end.probe);
    } else if (trace.beside.reach > 0.0f) {
        // The cube shows whatever hides the end. What shows beside that is the better guess.
        hits.end = trace.beside;
        ProbeRecord seer = PROBE_SET.probes[hits.end.probe];
        shown = planeToward(seer, query.point + lift + hits.end.reach * query.ray - seer.capture);
    }
    // The sky's own cube has no window frames to blur into it.
    if (length(shown) * length(PROBE_SET.probes[first].halfSize) < 1e-3f) {
        hits.end.probe = -1;
        hits.end.reach *= 1e4f;
        hits.end.doubt = 0.0f;
        hits.away = query.ray;
    }
    hits.end.reach = max(hits.end.reach, 1e-10f);
    return hits;
}

// Moves a lookup off the texels of surfaces far before or behind this one, which filtering would smear along outlines.
vec3 keptOnSurface(ProbeRecord probe, vec3 offset) {
    float texels = float(PROBE_SET.resolution);
    Surround around = surroundOf(probe, offset, texels);
    vec4 weights = around.weights * clamp(2.0f - abs(around.ratios - 1.0f) * (texels / 8.0f), 1e-4f, 1.0f);
    vec2 part = vec2(weights.y + weights.w, weights.z + weights.w) / dot(weights, vec4(1.0f));
    return faceDirection(around.face, mix(around.low, around.high, part));
}

ProbeTap tapOfHit(ProbeQuery query, ProbeHit hit) {
    query.width += hit.doubt;
    // At a slant the lobe narrows across the plane of incidence; a round one of about its area stands in.
    query.roughness *= pow(max(dot(query.ray, query.normal), 0.05f), 0.12f);
    return tapAt(query, PROBE_SET.probes[max(hit.probe, 0)].capture, hit.probe < 0 ? 0.0f : hit.reach);
}

vec3 radianceOf(ProbeQuery query, ProbeHits hits) {
    vec3 sum = vec3(0.0f);
    vec2 shares = vec2(1.0f - hits.grazedShare, hits.grazedShare);
    do {  // Most rays need only one of the two samples.
        if (shares.x + shares.y > 0.0f) {
            ProbeHit hit = hits.grazed;
            if (shares.x > 0.0f) hit = hits.end;
            ProbeTap tap = tapOfHit(query, hit);
            if (hit.doubt == 0.0f && hit.probe >= 0 && tap.mip < 1.0f)
                tap.direction = keptOnSurface(PROBE_SET.probes[hit.probe], tap.direction);
            int cube = hit.probe < 0 ? skyCube : PROBE_SET.probes[hit.probe].cube;
            sum += (shares.x > 0.0f ? shares.x : shares.y) * sampleProbeCube(cube, tap.direction, tap.mip);
            shares = vec2(0.0f, shares.x > 0.0f ? shares.y : 0.0f);
        }
    } while (shares.y > 0.0f);
    return sum;
}

// The traced part of a blend, to add to its box samples.
vec3 tracedReflection(ProbeQuery query, TraceStart start) {
    return start.weight > 0.0f ? start.gain * radianceOf(query, traceProbes(query, start.probe)) : vec3(0.0f);
}
