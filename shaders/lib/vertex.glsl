// Places a vertex. The depth pre-pass and the colour pass must agree to the bit.
#include "lib/base.glsl"
#include "lib/view.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in mat3x4 worldFromMeshRows;

layout(location = 0) out vec3 offset;
invariant gl_Position;

mat3 linearPart() {
    return transpose(mat3(worldFromMeshRows));
}

void placeVertex() {
    vec3 translation = vec3(worldFromMeshRows[0].w, worldFromMeshRows[1].w, worldFromMeshRows[2].w);
    precise vec3 fromEye = linearPart() * position + (translation - view.eye);
    offset = fromEye;
    gl_Position = view.clipFromOffset * vec4(fromEye, 1);
}
