#version 460
// The one forward pass, for the view and for the captures.
#include "lib/bindings.glsl"
#include "lib/material.glsl"
#include "lib/shade.glsl"
#include "lib/diagnose.glsl"

layout(early_fragment_tests) in;
layout(location = 0, index = 0) out vec4 color;  // Alpha is for resolve.comp or, in a capture, for irradiance.comp.
layout(location = 0, index = 1) out vec4 transmittance;

void main() {
    Surface s = viewShown == viewMirror ? chromeSurface() : readSurface();
    if (has(featureTransmission) && cutOut()) s.alpha = 0;  // Glass has no pre-pass to do this.
    Shaded shaded = Shaded(vec3(0), vec3(0), vec3(0), 0, Softening(0, 0, 0));
    if (!showsRadiance(viewShown)) {
        shaded.rest = diagnose(s, coveredOffset(), smoothNormal());
    } else if (has(featureUnlit)) {
        shaded.rest = baseColor().rgb;
    } else {
        shaded = shade(s, coveredOffset(), smoothNormal());
    }
    vec3 radiance = viewShown == viewReflections ? shaded.specular : shaded.specular + shaded.rest;
    color = vec4(min(radiance * s.alpha, largestRadiance),
                 sampleCount == 1 ? shaded.albedo : packSoftening(shaded.softening));
    transmittance = vec4(mix(vec3(1), shaded.transmittance, s.alpha), 0);
}
