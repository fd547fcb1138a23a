// Cube faces as Vulkan defines them ("Cube Map Face Selection"): +X -X +Y -Y +Z -Z. In a face's own frame, x runs
// along its rows, y down its columns, and z out through its middle.

int cubeFace(vec3 direction) {
    vec3 size = abs(direction);
    bool isX = size.x >= max(size.y, size.z);
    bool isY = size.y >= size.z;
    float major = isX ? direction.x : (isY ? direction.y : direction.z);
    return (isX ? 0 : (isY ? 2 : 4)) + (major < 0.0f ? 1 : 0);
}

vec3 intoFace(int face, vec3 v) {
    float side = (face & 1) == 0 ? 1.0f : -1.0f;
    return face < 2 ? vec3(-side * v.z, -v.y, side * v.x)
                    : (face < 4 ? vec3(v.x, side * v.z, side * v.y) : vec3(side * v.x, -v.y, side * v.z));
}

vec3 outOfFace(int face, vec3 v) {
    float side = (face & 1) == 0 ? 1.0f : -1.0f;
    return face < 2 ? vec3(side * v.z, -v.y, -side * v.x)
                    : (face < 4 ? vec3(v.x, side * v.z, side * v.y) : vec3(side * v.x, -v.y, side * v.z));
}

// From a vector in a face's frame to the face's image, 0 to 1.
vec2 faceUv(vec3 inFace) {
    return vec2(inFace.x, inFace.y) * (0.5f / max(inFace.z, 1e-30f)) + 0.5f;
}

// Not of unit length: its largest component is 1.
vec3 faceDirection(int face, vec2 uv) {
    return outOfFace(face, vec3(2.0f * uv - 1.0f, 1.0f));
}
