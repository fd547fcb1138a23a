// The probe library, first half: the records. Include it before a shader's bindings, and sampling.glsl after them.
// Every file of the library is valid as both GLSL and C++ (with glm), and the structs match std140.
#ifndef PROBE_RECORDS_GLSL
#define PROBE_RECORDS_GLSL

#ifdef __cplusplus
#define PROBE_INLINE inline
#else
#define PROBE_INLINE
#endif

const int probeCapacity = 640;  // The set stays under 64 KiB.
const int skyCube = -1;         // The cube index that stands for the prefiltered sky.

// What serves the points that no box reaches.
const int tierFade = 0;     // The sky, fading in across the margin.
const int tierCovers = 1;   // The sky, with a hard switch.
const int tierNearest = 2;  // The nearest probe, however far: the pool-and-crate fault.

// How roughness and a pixel's footprint choose a mip.
const int lodExplicit = 0;  // The larger of the two.
const int lodBias = 1;      // Their sum, as a texture bias gives.

const int blendVisible = 0;
const int blendEqual = 1;

const int parallaxDepth = 0;
const int parallaxBox = 1;
const int parallaxNone = 2;

const float tracedBelow = 0.45f;  // The roughness from which parallaxDepth is parallaxBox.

// Cells across a face at the two coarse levels of a probe's planes; see march.glsl.
const int planeCells1 = 16;
const int planeCells2 = 4;

// In world space. Probes with the same box, rank and intensity are twins.
struct ProbeRecord {
    vec3 axisX;    // The box's axes; unit length.
    float margin;  // A length; see marginLength().
    vec3 axisY;
    float intensity;
    vec3 axisZ;
    int cube;
    vec3 center;
    int parallax;  // 0 or 1.
    vec3 halfSize;
    int rank;  // Under blendVisible, the higher wins. Records must come in falling rank.
    vec3 capture;
    int box;  // The same number for probes that share a box.
};

struct ProbeSet {
    int count;
    int resolution;  // Of a cube face.
    int mipCount;
    int unused;
    ProbeRecord probes[probeCapacity];
};

const int cellCountBits = 10;
const uint cellCountMask = (1u << cellCountBits) - 1u;

// Divides space into cubic cells, each with a list of what reaches it; see culling.glsl.
struct CellGrid {
    vec3 origin;
    float cellsPerUnit;
    ivec3 cells;
    int unused;
};

// One surface point's question. Make the four switches constants, and the code for the others compiles away.
struct ProbeQuery {
    vec3 point;
    vec3 normal;      // Of the geometry; zero for a point in the air. The classic rules ignore it.
    vec3 ray;         // Reflected; unit length.
    float roughness;  // Perceptual.
    float width;      // Of the pixel's beam at the point, and...
    float spread;     // ...its growth per unit length. Take both from derivatives, before any loop.
    int tier;
    int lod;
    int blend;
    int parallax;
};

PROBE_INLINE float smallestOf(vec3 v) {
    return min(v.x, min(v.y, v.z));
}

PROBE_INLINE vec3 intoBox(ProbeRecord probe, vec3 v) {
    return vec3(dot(probe.axisX, v), dot(probe.axisY, v), dot(probe.axisZ, v));
}

// Among equals, the nearer capture point counts more.
PROBE_INLINE float nearness(ProbeRecord probe, vec3 point) {
    vec3 offset = point - probe.capture;
    float soften = smallestOf(probe.halfSize);
    return 1.0f / (dot(offset, offset) + soften * soften);
}

#endif
