#include "assets/generator/geometry.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace mirrorbox::demos {
namespace {

using Grid = std::vector<std::vector<vec3>>;

bool coincide(vec3 a, vec3 b) {
    return glm::distance(a, b) < 1e-5f;
}

vec2 rightOf(vec2 from, vec2 to) {
    return glm::normalize(vec2(to.y - from.y, from.x - to.x));
}

/// The cells of a grid of points, which may wrap around either way.
class Cells {
public:
    explicit Cells(const Grid& rows) : rows_(rows), count_(rows[0].size() - 1, rows.size() - 1) {
        wraps_.x =
            std::all_of(rows.begin(), rows.end(), [](const auto& row) { return coincide(row.front(), row.back()); });
        wraps_.y = std::equal(rows.front().begin(), rows.front().end(), rows.back().begin(), coincide);
    }

    ivec2 count() const { return count_; }
    vec3 point(ivec2 at) const { return rows_[at.y][at.x]; }

    /// The normal at one corner of a cell.
    vec3 normal(ivec2 cell, ivec2 corner) const {
        constexpr float foldCosine = 0.64f;  // 50 degrees.
        const vec3 own = directionOr(area(cell), vec3(0));
        vec3 sum(0);
        for (const ivec2 step : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
            const vec3 other = area(corner - step);
            if (glm::dot(own, other) > foldCosine * glm::length(other)) sum += other;
        }
        return directionOr(sum, vec3(0, 1, 0));
    }

private:
    vec3 area(ivec2 cell) const {
        for (int axis = 0; axis < 2; ++axis) {
            if (wraps_[axis]) cell[axis] = (cell[axis] + count_[axis]) % count_[axis];
            if (cell[axis] < 0 || cell[axis] >= count_[axis]) return vec3(0);
        }
        return glm::cross(point(cell + 1) - point(cell), point(cell + ivec2(0, 1)) - point(cell + ivec2(1, 0)));
    }

    const Grid& rows_;
    ivec2 count_;
    glm::bvec2 wraps_{};
};

/// Triangles fanning out from vertex `first` over those after it, less any without area.
void addFan(Mesh& mesh, uint32_t first) {
    const std::vector<vec3>& at = mesh.positions;
    for (uint32_t i = first + 1; i + 1 < at.size(); ++i) {
        if (glm::length(glm::cross(at[i] - at[first], at[i + 1] - at[first])) < 1e-8f) continue;
        mesh.indices.insert(mesh.indices.end(), {first, i, i + 1});
    }
}

}  // namespace

mat4 turned(float degrees, vec3 axis) {
    return glm::rotate(mat4(1), glm::radians(degrees), axis);
}

mat4 facade(vec2 from, vec2 to) {
    const vec2 along = glm::normalize(to - from);
    return {vec4(along.x, 0, along.y, 0), vec4(0, 1, 0, 0), vec4(-along.y, 0, along.x, 0), vec4(from.x, 0, from.y, 1)};
}

Outline arc(vec2 center, float radius, float from, float to, int segments) {
    Outline points;
    for (int i = 0; i <= segments; ++i) {
        const float angle = glm::radians(glm::mix(from, to, static_cast<float>(i) / static_cast<float>(segments)));
        points.push_back(center + radius * vec2(std::cos(angle), std::sin(angle)));
    }
    return points;
}

Outline rectangle(vec2 low, vec2 high) {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

Outline joined(std::initializer_list<Outline> pieces) {
    Outline all;
    for (const Outline& piece : pieces) all.insert(all.end(), piece.begin(), piece.end());
    return all;
}

Outline reversed(Outline outline) {
    std::reverse(outline.begin(), outline.end());
    return outline;
}

Outline offset(const Outline& path, float distance, bool closed) {
    const size_t count = path.size();
    Outline moved;
    for (size_t i = 0; i < count; ++i) {
        vec2 before = rightOf(path[(i + count - 1) % count], path[i]);
        vec2 after = rightOf(path[i], path[(i + 1) % count]);
        if (!closed && i == 0) before = after;
        if (!closed && i + 1 == count) after = before;
        moved.push_back(path[i] + distance * (before + after) / (1 + glm::dot(before, after)));
    }
    return moved;
}

Mesh loft(const Grid& rows) {
    const Cells cells(rows);
    Mesh mesh;
    for (ivec2 cell(0); cell.y < cells.count().y; ++cell.y) {
        for (cell.x = 0; cell.x < cells.count().x; ++cell.x) {
            for (const ivec2 step : {ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)}) {
                mesh.positions.push_back(cells.point(cell + step));
                mesh.normals.push_back(cells.normal(cell, cell + step));
            }
            addFan(mesh, mesh.positions.size() - 4);
        }
    }
    return mesh;
}

Mesh sweep(const Outline& profile, const Outline& path, bool closed) {
    Grid rows;
    for (const vec2 point : profile) {
        std::vector<vec3>& row = rows.emplace_back();
        for (const vec2 corner : offset(path, point.x, closed)) row.emplace_back(corner, point.y);
        if (closed) row.push_back(row.front());
    }
    return loft(rows);
}

Mesh sweepLevel(const Outline& profile, Outline plan, bool closed) {
    for (vec2& corner : plan) corner.y = -corner.y;
    return transformed(sweep(profile, plan, closed), turned(-90, {1, 0, 0}));
}

Mesh lathe(const Outline& profile, int segments) {
    Grid rows;
    for (const vec2 point : profile) {
        std::vector<vec3>& row = rows.emplace_back();
        for (const vec2 around : arc(vec2(0), point.x, 0, 360, segments))
            row.emplace_back(around.x, point.y, -around.y);
    }
    return loft(rows);
}

Mesh tube(const Outline& section, int segments, const std::function<vec3(float)>& curve,
          const std::function<vec3(float)>& up) {
    const bool closed = coincide(curve(0), curve(1)) && coincide(up(0), up(1));
    Grid rows;
    for (int i = 0; i <= segments; ++i) {
        const float t = static_cast<float>(closed ? i % segments : i) / static_cast<float>(segments);
        const vec3 along = glm::normalize(curve(t + 1e-3f) - curve(t - 1e-3f));
        const vec3 x = glm::normalize(glm::cross(up(t), along));
        std::vector<vec3>& row = rows.emplace_back();
        for (const vec2 point : section) row.push_back(curve(t) + point.x * x + point.y * glm::cross(along, x));
    }
    return loft(rows);
}

Mesh bevelBox(vec3 center, vec3 size, float bevel) {
    const vec3 half = size / 2.0f;
    const vec3 inner = half - bevel;
    const auto ring = [&](float y, float x, float z, float cut) {
        std::vector<vec3> row;
        for (const vec2 corner : Outline{{x, z + cut},
                                         {x + cut, z},
                                         {x + cut, -z},
                                         {x, -z - cut},
                                         {-x, -z - cut},
                                         {-x - cut, -z},
                                         {-x - cut, z},
                                         {-x, z + cut},
                                         {x, z + cut}}) {
            row.push_back(center + vec3(corner.x, y, corner.y));
        }
        return row;
    };
    return loft({ring(-half.y, 0, 0, 0), ring(-half.y, inner.x, inner.z, 0), ring(-inner.y, inner.x, inner.z, bevel),
                 ring(inner.y, inner.x, inner.z, bevel), ring(half.y, inner.x, inner.z, 0), ring(half.y, 0, 0, 0)});
}

void addPolygon(Mesh& mesh, const Outline& corners) {
    for (const vec2 corner : corners) {
        mesh.positions.emplace_back(corner, 0);
        mesh.normals.emplace_back(0, 0, 1);
    }
    addFan(mesh, mesh.positions.size() - corners.size());
}

Mesh polygon(const Outline& corners) {
    Mesh mesh;
    addPolygon(mesh, corners);
    return mesh;
}

Mesh levelPolygon(const Outline& plan, float height) {
    const mat3 swapYAndZ(1, 0, 0, 0, 0, 1, 0, 1, 0);
    return transformed(polygon(plan), placed({0, height, 0}) * mat4(swapYAndZ));
}

}  // namespace mirrorbox::demos
