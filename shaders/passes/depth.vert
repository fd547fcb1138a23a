#version 460
#include "lib/vertex.glsl"

void main() {
    placeVertex();
}
