#include "lib/planes.glsl"

// The triangle's plane, made to pass through this very point despite its rounded normal.
uint capturedPlane(vec3 offset) {
    vec3 along = unit(offset);
    vec3 away = unit(cross(unit(dFdx(offset)), unit(dFdy(offset))));
    if (dot(away, along) < 0) away = -away;
    away += along * max(0.03 - dot(away, along), 0);  // Rounding must not tip a grazing plane past the eye.
    uint normal = packPlaneNormal(away);
    return packPlane(normal, 1 / dot(planeNormal(normal), offset));
}
