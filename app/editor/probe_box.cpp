#include "app/editor/probe_box.h"

namespace mirrorbox {

vec3 boxAxis(const Probe& probe, int axis) {
    return glm::mat3_cast(probe.rotation)[axis];
}

vec3 faceNormal(const Probe& probe, Face face) {
    return face.side * boxAxis(probe, face.axis);
}

vec3 facePoint(const Probe& probe, Face face, vec2 uv) {
    vec3 local(0);
    local[face.axis] = face.side;
    local[(face.axis + 1) % 3] = uv.x;
    local[(face.axis + 2) % 3] = uv.y;
    return probe.center + probe.rotation * (local * probe.size / 2.0f);
}

std::vector<vec3> faceCorners(const Probe& probe, Face face) {
    return {facePoint(probe, face, {-1, -1}), facePoint(probe, face, {1, -1}), facePoint(probe, face, {1, 1}),
            facePoint(probe, face, {-1, 1})};
}

std::array<std::array<vec3, 2>, 12> boxEdges(const Probe& probe) {
    std::array<std::array<vec3, 2>, 12> edges{};
    size_t count = 0;
    for (const Face face : boxFaces) {
        for (const float u : {-1.0f, 1.0f}) {
            edges[count++] = {facePoint(probe, face, {u, -1}), facePoint(probe, face, {u, 1})};
        }
    }
    return edges;
}

float reachAlong(const Probe& probe, vec3 direction) {
    return smallest(probe.size / glm::max(2.0f * glm::abs(glm::conjugate(probe.rotation) * direction), 1e-6f));
}

float marginFraction(const Probe& probe, float length) {
    return 2 * length / smallest(probe.size);
}

Probe marginShell(Probe probe) {
    probe.size += 2 * marginLength(probe);
    return probe;
}

}  // namespace mirrorbox
