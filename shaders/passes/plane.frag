#version 460
// The depth pre-pass of a capture.
#include "lib/base.glsl"
#include "lib/capture_plane.glsl"

layout(location = 0) in vec3 offset;
layout(location = 0) out uint plane;

void main() {
    plane = capturedPlane(offset);
}
