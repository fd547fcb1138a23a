#version 460
#include "lib/vertex.glsl"

layout(location = 4) in vec4 meshNormal;
layout(location = 5) in vec4 meshTangent;
layout(location = 6) in vec4 meshUvs;
layout(location = 7) in vec4 meshColor;

layout(location = 1) out vec3 vertexNormal;
layout(location = 2) out vec4 vertexTangent;
layout(location = 3) out vec4 vertexUvs;
layout(location = 4) out vec4 vertexColor;

void main() {
    placeVertex();
    mat3 m = linearPart();
    m /= max(length(m[0]), length(m[1]));
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float handedness = dot(cofactors[0], m[0]) < 0 ? -1 : 1;
    vertexNormal = handedness * unit(cofactors * meshNormal.xyz);
    vertexTangent = vec4(unit(m * meshTangent.xyz), handedness * meshTangent.w);
    vertexUvs = meshUvs;
    vertexColor = meshColor;
}
