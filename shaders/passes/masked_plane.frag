#version 460
// The depth pre-pass of a capture, for a material with alpha.
#include "lib/bindings.glsl"
#include "lib/capture_plane.glsl"
#include "lib/material.glsl"

layout(location = 0) out uint plane;

void main() {
    plane = capturedPlane(offset);
    if (cutOut() || (has(featureBlend) && baseColor().a < denseOpacity)) discard;
}
