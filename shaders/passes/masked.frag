#version 460
// The view's and the shadows' depth passes, for a material with an alpha mask.
#include "lib/bindings.glsl"
#include "lib/material.glsl"

void main() {
    if (cutOut()) discard;
}
