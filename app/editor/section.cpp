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

/// The coordinate along `axis` below which lies that fraction of the lines' length.
float quantile(std::vector<Line>& lines, int axis, float fraction) {
    std::ranges::sort(lines, {}, [axis](const Line& line) { return line[0][axis] + line[1][axis]; });
    float left = 0;
    for (const Line& line : lines) left += fraction * glm::distance(line[0], line[1]);
    for (const Line& line : lines) {
        left -= glm::distance(line[0], line[1]);
        if (left <= 0) return (line[0][axis] + line[1][axis]) / 2;
    }
    return lines.back()[0][axis];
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
    if (lines.empty()) return section;
    for (const float fraction : {0.01f, 0.99f})
        section.bounds.add(vec3(quantile(lines, 0, fraction), height, quantile(lines, 2, fraction)));
    return section;
}

}  // namespace mirrorbox
