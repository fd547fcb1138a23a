// A probe's diffuse light: at each node of a grid through its box, the irradiance over pi along the box's six axes (an
// "ambient cube", McTaggart 2004). In the 3D image the six directions lie side by side in x, and the probes in y.

vec3 irradianceTexel(int cube, int direction, vec3 node) {
    return node + vec3(direction * irradianceNodes.x, cube * irradianceNodes.y, 0);
}
