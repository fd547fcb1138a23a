#include "app/editor/section.h"

#include <algorithm>

namespace mirrorbox {
namespace {

using Line = std::array<vec3, 2>;

void cutMesh(const Mesh& mesh, const mat4& worldFromMesh, float height, std::vector<Line>& lines) {
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](size_t i) {
            return transformPoint(worldFromMesh, mesh.positions[mesh.indices[first + i]]);
        };
        const std::array corners{corner(0), corner(1), corner(2)};
        Line line{};
        size_t ends = 0;
        for (size_t i = 0; i < 3; ++i) {
            const vec3 a = corners[i];
            const vec3 b = corners[(i + 1) % 3];
            if ((a.y < height) != (b.y < height)) line[ends++] = glm::mix(a, b, (height - a.y) / (b.y - a.y));
        }
        if (ends == 2) lines.push_back(line);
    }
}

}  // namespace

Section sectionAt(const Scene& scene, const Pose& pose, float height) {
    Section section;
    std::vector<Line>& lines = section.lines;
    for (const Instance& instance : scene.instances) {
        const Mesh& mesh = scene.meshes[instance.mesh];
        const mat4 worldFromMesh = pose.worldFromMesh(instance);
        const Bounds bounds = mesh.bounds.transformed(worldFromMesh);
        if (bounds.low.y < height && bounds.high.y >= height) cutMesh(mesh, worldFromMesh, height, lines);
    }
    constexpr int most = 12'000;
    if (lines.size() > most) {
        std::ranges::nth_element(lines, lines.begin() + most, {},
                                 [](const Line& line) { return -glm::distance(line[0], line[1]); });
        lines.resize(most);
    }
    for (const Line& line : lines) section.bounds.add(Bounds{glm::min(line[0], line[1]), glm::max(line[0], line[1])});
    return section;
}

}  // namespace mirrorbox
