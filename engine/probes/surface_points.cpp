#include "engine/probes/surface_points.h"

namespace mirrorbox {
namespace {

size_t pickFrom(const std::vector<double>& sums, SeededRandom& random) {
    return std::upper_bound(sums.begin(), sums.end() - 1, random.next() * sums.back()) - sums.begin();
}

void addTo(std::vector<double>& sums, double value) {
    sums.push_back((sums.empty() ? 0 : sums.back()) + value);
}

}  // namespace

SurfacePoints::SurfacePoints(const Scene& scene, const Pose& pose) : scene_(scene), pose_(pose) {
    for (const Mesh& mesh : scene.meshes) {
        std::vector<double>& sums = triangleAreas_.emplace_back();
        sums.reserve(mesh.indices.size() / 3);
        for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            const auto corner = [&](size_t k) { return glm::dvec3(mesh.positions[mesh.indices[i + k]]); };
            addTo(sums, glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))));
        }
    }
    for (const Instance& instance : scene.instances) {
        const glm::dmat3 axes(mat3(pose.worldFromMesh(instance)));
        const double stretch = glm::length(glm::cross(axes[0], axes[1])) + glm::length(glm::cross(axes[1], axes[2])) +
                               glm::length(glm::cross(axes[2], axes[0]));
        const std::vector<double>& sums = triangleAreas_[instance.mesh];
        const double area = sums.empty() ? 0 : sums.back() * stretch;
        addTo(areas_, area);
        addTo(rootAreas_, std::sqrt(area));
    }
}

Ray SurfacePoints::pick(SeededRandom& random) const {
    const Instance& instance = scene_.instances[pickFrom(random.next() < 0.5f ? areas_ : rootAreas_, random)];
    const Mesh& mesh = scene_.meshes[instance.mesh];
    const size_t triangle = pickFrom(triangleAreas_[instance.mesh], random);
    const mat4 worldFromMesh = pose_.worldFromMesh(instance);
    const auto corner = [&](size_t k) {
        return transformPoint(worldFromMesh, mesh.positions[mesh.indices[3 * triangle + k]]);
    };
    const vec3 u = corner(1) - corner(0);
    const vec3 v = corner(2) - corner(0);
    vec2 at{random.next(), random.next()};
    if (at.x + at.y > 1) at = 1.0f - at;

    const glm::dvec3 front = glm::cross(glm::dvec3(u), glm::dvec3(v));
    const bool mirrored = glm::determinant(mat3(worldFromMesh)) < 0;
    const bool flip = scene_.materials[mesh.material].doubleSided ? random.next() < 0.5f : mirrored;
    const vec3 normal = glm::length(front) > 0 ? vec3(glm::normalize(front)) : vec3(0, 1, 0);
    return {corner(0) + at.x * u + at.y * v, flip ? -normal : normal};
}

}  // namespace mirrorbox
