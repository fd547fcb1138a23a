// The display (sRGB) colours of the diagnostic views, for the picture and its legend alike; valid as GLSL and C++.

const vec3 tierProbeColor = vec3(0.30f, 0.75f, 0.40f);
const vec3 tierFadeColor = vec3(0.98f, 0.78f, 0.25f);
const vec3 tierSkyColor = vec3(0.28f, 0.52f, 0.95f);  // Also the sky's share in the `probes` view.
const vec3 tierNearestColor = vec3(0.92f, 0.25f, 0.25f);

// For 0, 1, 2, 3, and 4 or more probes.
const vec3 overlapColors[5] = {vec3(0.22f, 0.24f, 0.30f), vec3(0.25f, 0.55f, 0.90f), vec3(0.30f, 0.78f, 0.45f),
                               vec3(0.98f, 0.78f, 0.25f), vec3(0.92f, 0.25f, 0.25f)};

// Hues step by the golden ratio, so that neighbours in the list differ.
PROBE_INLINE vec3 probeColor(int index) {
    return 0.64f + 0.34f * cos(2.0f * pi * (0.08f + float(index) * 0.618034f - vec3(0.0f, 1.0f, 2.0f) / 3.0f));
}
