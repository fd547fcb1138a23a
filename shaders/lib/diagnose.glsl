// The views that show what serves a surface, in display colours.
#include "lib/view_colors.glsl"

int overlapAt(vec3 point) {
    int count = 0;
    for (ivec2 entries = candidatesAt(point); entries.x < entries.y; ++entries.x) {
        if (boxWeight(probeSet.probes[candidate(entries.x)], point) > 0) ++count;
    }
    return count;
}

// Linear. The `probes` view mixes in linear light, so that a share can be read back from it.
vec3 coverageColor(ProbeQuery query) {
    if (viewShown == viewOverlap) return linearFromSrgb(overlapColors[min(overlapAt(query.point), 4)]);
    vec3 mixed = vec3(0);
    BlendWalk walk = beginBlend(query);
    while (walking(walk.at)) {
        walk = stepBlend(walk, query);
        mixed += walk.at.weight *
                 linearFromSrgb(walk.at.probe.cube == skyCube ? tierSkyColor : probeColor(walk.at.probe.cube));
    }
    if (viewShown == viewProbes) return mixed / walk.at.total;
    if (!walk.at.fallback) return linearFromSrgb(tierProbeColor);
    if (walk.at.probe.cube != skyCube) return linearFromSrgb(tierNearestColor);
    return linearFromSrgb(walk.at.weight < walk.at.total ? tierFadeColor : tierSkyColor);
}

vec3 diagnose(Surface s, vec3 offset, vec3 normal) {
    if (viewShown == viewNormals) return linearFromSrgb(0.5 + 0.5 * s.base.normal);
    if (viewShown == viewRoughness) return linearFromSrgb(vec3(s.base.roughness));
    vec3 toEye = towardEye(offset);
    float relief = 0.6 + 0.4 * abs(dot(normal, toEye));  // Keeps shapes readable.
    return relief * (viewShown == viewError
                         ? vec3(0.3)
                         : coverageColor(queryFor(s.base, offset + stepIntoView(offset), normal, toEye)));
}
