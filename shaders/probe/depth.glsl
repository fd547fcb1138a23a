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

// A ray's progress. It has either hit `surface` or gone out of one probe's sight.
struct Stretch {
    float t;
    bool hit;
    vec3 surface;
    int stepsLeft;
};

Stretch marchInProbe(ProbeRecord probe, vec3 origin, vec3 ray, float fineCells, Stretch stretch) {
    vec3 start = origin - probe.capture;
    float t = stretch.t;
    float clear = t;        // The ray is known to be in sight up to here,...
    float hidden = 3e38f;   // ...and out of sight here.
    vec2 leave = vec2(-1.0f);  // Where it leaves the cells of levels 1 and 2 that it could not stride over.
    float sky = 1e4f * length(probe.halfSize);
    bool done = false;
    do {
        bool narrowing = hidden < 3e38f;
        int level = narrowing ? 0 : min(t >= leave.y ? 2 : (t >= leave.x ? 1 : 0), PROBE_COARSE_LEVELS);
        vec3 at = start + t * ray;
        int face = cubeFace(at);
        vec3 inFace = intoFace(face, at);
        vec2 uv = faceUv(inFace);
        vec3 q = probeSurface(probe, level, face, uv);
        float cells = level == 0 ? fineCells : (level == 1 ? coarseCells : 0.25f * coarseCells);
        float exit = t + cellExit(inFace, intoFace(face, ray), uv, cells);
        float gap = 1.0f - dot(q, at);
        float closing = dot(q, ray);
        float crossing = closing > 0.0f ? t + gap / closing : 3e38f;

        if (level > 0) {
            bool blocked = gap < 0.0f || crossing < exit;
            if (blocked) leave = level == 1 ? vec2(exit, leave.y) : vec2(-1.0f, exit);
            if (gap >= 0.0f) {
                t = min(crossing, exit);
                clear = t;
            }
        } else if (abs(gap) < onSurface && closing > 0.0f && abs(crossing - t) < 0.05f * inFace.z) {
            stretch.hit = true;
            stretch.surface = q;
            t = crossing;
            done = true;
        } else {
            if (gap > -onSurface) {
                clear = t;
            } else {
                hidden = t;
            }
            if (hidden < 3e38f) {
                // Either the ray crossed this plane since it was last in sight, or it passed behind an edge.
                done = hidden - clear < 0.006f * inFace.z;
                t = done ? hidden : (crossing > clear && crossing < hidden ? crossing : 0.5f * (clear + hidden));
            } else {
                t = crossing > t ? min(crossing, exit) : exit;
            }
        }
        if (t > sky) {
            t = sky;
            stretch.hit = true;
            stretch.surface = ray / sky;
            done = true;
        }
    } while (--stretch.stepsLeft > 0 && !done);
    stretch.t = t;
    return stretch;
}

// What the probes near a point of the ray know of it. Each index is -1 if there is no such probe.
struct Witnesses {
    int sharpest;  // Of those that see the point, the one with the most texels there.
    int home;      // Of those whose box holds it, the one in which it is least far behind a surface,...
    float behind;  // ...how far that is,...
    float toPlane; // ...and how far along the ray that surface's plane lies.
};

Witnesses witnessesOf(vec3 point, vec3 ray, int current) {
    Witnesses found;
    found.sharpest = -1;
    found.home = -1;
    found.behind = 3e38f;
    found.toPlane = 3e38f;
    float sharpness = 0.0f;
    ivec2 entries = candidatesAt(point);
    if (entries.x < entries.y) {
        do {
            int index = candidate(entries.x);
            ProbeRecord probe = PROBE_SET.probes[index];
            vec3 offset = point - probe.capture;
            int face = cubeFace(offset);
            vec3 q = probeSurface(probe, 0, face, faceUv(intoFace(face, offset)));
            float ratio = dot(q, offset);
            float range = max(length(offset), 1e-10f);
            float facing = ratio * inversesqrt(max(dot(q, q), 1e-30f)) / range;
            float density = (index == current ? 1.5f : 1.0f) * (0.1f + facing * min(ratio, 1.0f)) / (range * range);
            if (ratio < 1.0f + onSurface) {
                if (density > sharpness) found.sharpest = index;
                sharpness = max(sharpness, density);
            } else if (smallestOf(probe.halfSize * 1.002f - abs(intoBox(probe, point - probe.center))) > 0.0f &&
                       range - range / ratio < found.behind) {
                found.home = index;
                found.behind = range - range / ratio;
                float closing = dot(q, ray);
                found.toPlane = (1.0f - ratio) / (abs(closing) > 1e-20f ? closing : 1e-20f);
            }
        } while (++entries.x < entries.y);
    }
    return found;
}

// Where a ray ends, and whose cube shows that place.
struct ProbeHit {
    int probe;
    float reach;
    bool seen;  // If not, the place is a guess: a hidden side of an object, or the box.
};

ProbeHit traceProbes(ProbeQuery query, int first) {
    ProbeRecord probe = PROBE_SET.probes[first];
    vec3 origin = query.point + query.normal * (0.004f * length(query.point - probe.capture));
    float fineCells = query.roughness < 0.18f ? PROBE_FINE_CELLS : 0.5f * PROBE_FINE_CELLS;
    Stretch stretch;
    stretch.t = 0.0f;
    stretch.hit = false;
    stretch.surface = vec3(0.0f);
    stretch.stepsLeft = int(128.0f - 200.0f * query.roughness);
    ProbeHit end;
    end.probe = first;
    end.seen = false;
    int hopsLeft = int(12.0f - 16.0f * query.roughness);
    bool inSight = true;
    bool atWall = false;
    bool done = false;
    float lastStep = 0.0f;
    do {
        if (inSight) stretch = marchInProbe(probe, origin, query.ray, fineCells, stretch);
        vec3 point = origin + stretch.t * query.ray;
        // A hit is judged from just in front of its surface, which probes on the other side then cannot see.
        if (stretch.hit) point -= normalize(stretch.surface * 1e6f) * (0.01f * length(point - probe.capture));
        Witnesses found = witnessesOf(point, query.ray, end.probe);
        inSight = found.sharpest >= 0;
        end.probe = inSight ? found.sharpest : (found.home >= 0 && !stretch.hit ? found.home : end.probe);
        probe = PROBE_SET.probes[end.probe];

        float room = smallestOf(probe.halfSize);
        float wall = stretch.t + max(boxExit(probe, point, query.ray), 0.0f);
        if (stretch.hit) {
            end.seen = true;
            done = true;
        } else if (inSight) {
            atWall = false;
            lastStep = 0.0f;
            done = stretch.stepsLeft <= 0;
        } else if (found.behind < min(0.15f * room, 0.3f * stretch.t)) {
            // No probe sees the point and it is just behind a surface, so it is inside that object.
            if (found.toPlane > -lastStep && found.toPlane < 0.0f) stretch.t += found.toPlane;
            stretch.hit = true;
            done = true;
        } else {
            // Unseen, the ray goes on blind, but never out of the box: a wall may stand there.
            done = atWall || found.home < 0;
            lastStep = 0.12f * room + 0.5f * lastStep;
            if (found.toPlane > 0.0f) lastStep = min(lastStep, 0.95f * found.toPlane + 0.005f * room);
            atWall = stretch.t + lastStep >= wall - 0.02f * room;
            stretch.t = atWall ? max(wall - 0.02f * room, stretch.t) : stretch.t + lastStep;
        }
        end.reach = stretch.hit ? stretch.t : wall;
    } while (--hopsLeft > 0 && !done);

    // Measure from the true origin, so that the lift does not shift the picture.
    float closing = dot(stretch.surface, query.ray);
    if (end.seen) end.reach += clamp(dot(stretch.surface, origin - query.point) / closing, -0.1f * end.reach, 0.1f * end.reach);
    end.reach = max(end.reach, 1e-10f);
    return end;
}
