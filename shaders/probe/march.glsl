// Follows a ray through the planes that one probe captured. Include it after visibility.glsl.
//
// Levels 1 and 2 of probeSurface() divide a face into coarse cells, each with a plane in front of all that the cell
// shows, so that a ray crosses open space in a few strides. An includer without them defines PROBE_COARSE_LEVELS as 0.
#ifndef PROBE_COARSE_LEVELS
#define PROBE_COARSE_LEVELS 2
#endif
#ifndef PROBE_FINE_CELLS
#define PROBE_FINE_CELLS 128.0f  // Strides across a face, for a mirror, where the ray is near a surface.
#endif

const float onSurface = 0.003f;  // The depth ratio's tolerance.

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
    vec3 surface;  // The plane that it hit, if it did.
    float pause;   // Past here, it stops before it starts on fine strides.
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

Reading readingAt(ProbeRecord probe, vec3 at, vec3 ray, float t, int level, float fineCells) {
    int face = cubeFace(at);
    vec3 inFace = intoFace(face, at);
    vec2 uv = faceUv(inFace);
    float cells = level == 0 ? fineCells : float(level == 1 ? planeCells1 : planeCells2);
    Reading reading;
    reading.plane = probeSurface(probe, level, face, uv);
    reading.gap = 1.0f - dot(reading.plane, at);
    float closing = dot(reading.plane, ray);
    reading.crossing = closing > 0.0f ? t + reading.gap / closing : never;
    reading.exit = t + cellExit(inFace, intoFace(face, ray), uv, cells);
    reading.depth = inFace.z;
    return reading;
}

// Goes on from `march.t` until the ray hits a surface, reaches the sky, pauses or is lost from the probe's sight.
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
            Reading reading = readingAt(probe, start + march.t * ray, ray, march.t, level, fineCells);
            if (level > 0) {
                march = strideCoarse(march, reading, level);
            } else {
                march = strideFine(march, reading);
            }
            bool pauses = level == 1 && march.t > march.pause && march.t < march.leave.x;
            if (pauses || march.t > sky) march.stepsLeft = -abs(march.stepsLeft);
        }
    } while (march.stepsLeft > 0);
    march.stepsLeft = -march.stepsLeft;
    if (march.t > sky) {
        march.t = sky;
        march.hit = true;
        march.surface = ray / sky;
    }
    return march;
}
