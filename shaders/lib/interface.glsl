// What the host and the passes share; valid as GLSL and C++. Include probe/records.glsl first.
#ifndef INTERFACE_GLSL
#define INTERFACE_GLSL

// A material's features specialise the forward pass. Bits 0 to 10 say which maps it has, in the order of `Map`.
const int featureUnlit = 1 << 11;
const int featureMask = 1 << 12;
const int featureBlend = 1 << 13;
const int featureTransmission = 1 << 14;
const int featureSpecularGlossiness = 1 << 15;
const int featureDiffuse = 1 << 16;  // It needs irradiance.
const int featureGlossy = 1 << 17;   // Somewhere it is smooth enough for a traced reflection.
const int featureClearcoat = 1 << 18;
const int featureMatte = 1 << 19;  // All over; see mattePart().
const int featureSun = 1 << 20;    // The scene has a directional light,...
const int featureLamps = 1 << 21;  // ...or other lights than that one.

// In the order of `View`.
const int viewShaded = 0;
const int viewTier = 1;
const int viewProbes = 2;
const int viewOverlap = 3;
const int viewMirror = 4;
const int viewReflections = 5;
const int viewNormals = 6;
const int viewRoughness = 7;
const int viewError = 8;

// Whether the view's pixels are radiance, to be exposed and tone mapped, and not display colours.
PROBE_INLINE bool showsRadiance(int view) {
    return view == viewShaded || view == viewMirror || view == viewReflections;
}

// Push constants. Geometry is drawn relative to the eye, which keeps its precision far from the origin.
struct ViewConstants {
    mat4 clipFromOffset;
    vec3 eye;
    float pixelSize;  // An angle or, in an orthographic view, a length.
    vec3 forward;
    int orthographic;
    vec4 ball;  // A chrome ball's centre and radius,...
    int cube;   // ...and its cube.
    int capture;
};

struct MaterialRecord {
    vec4 baseColor;
    vec3 emissive;
    float alphaCutoff;
    vec3 specularColor;  // The dielectric's F0, before the specular factor.
    float specular;
    float metallic;
    float roughness;
    float normalScale;
    float occlusionStrength;
    float transmission;
    float clearcoat;
    float clearcoatRoughness;
    float clearcoatNormalScale;
    vec4 uvRows[22];  // Two a map: the rows of its transform. The first's w is its UV set.
};

const int lightTexels = 4;  // See lights.glsl.

struct Environment {
    CellGrid probeGrid;
    CellGrid lightGrid;
    vec4 skyIrradiance[9];  // Over pi, as the factors of 1, x, y, z, xy, yz, zx, zz and xx - yy.
    vec3 sunDirection;
    float sunRadius;
    vec3 sunRadiance;
    float skyIntensity;
    vec2 skyTurn;  // Cosine and sine.
    float ambient;
    float shadowTile;            // A point light's tile, as a fraction of the atlas's side.
    vec4 perIrradianceTexel;     // 1 over the size of the image of grids.
    vec4 sunLight[lightTexels];  // The first directional light, which is not in the grid.
};

const int splitSumSize = 32;
const int shadowAtlasSize = 2048;
const int shadowBorder = 3;  // Texels around a tile's 90 degrees, for the filter.

// Nodes of a probe's irradiance grid, and the part of the box that they span.
const ivec3 irradianceNodes = ivec3(8, 4, 8);
const float irradianceSpan = 0.94f;

const float denseOpacity = 0.85f;  // From here, a see-through surface stops a reflected ray.

const float largestRadiance = 65000.0f;  // Half floats and RGB9E5 end a little above this.

#endif
