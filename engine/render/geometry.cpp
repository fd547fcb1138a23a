#include "engine/render/geometry.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

namespace mirrorbox {
namespace {

constexpr size_t chunkTriangles = 1024;
constexpr float chunksByArea = 256;  // Parting the walls lets them be drawn from near to far.
constexpr size_t occludersPerChunk = 64;

mat3 cornersOf(const Mesh& mesh, uint32_t triangle) {
    const uint32_t* index = &mesh.indices[3 * size_t{triangle}];
    return {mesh.positions[index[0]], mesh.positions[index[1]], mesh.positions[index[2]]};
}

float areaOf(const mat3& corners) {
    return glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
}

Chunk chunkOf(const Mesh& mesh, std::span<const uint32_t> triangles, bool occludes) {
    Chunk chunk{.indexCount = static_cast<uint32_t>(3 * triangles.size())};
    std::vector<std::pair<float, uint32_t>> areas;
    for (const uint32_t triangle : triangles) {
        const mat3 corners = cornersOf(mesh, triangle);
        for (int i = 0; i < 3; ++i) chunk.bounds.add(corners[i]);
        areas.emplace_back(areaOf(corners), triangle);
    }
    const float least = 0.001f * glm::dot(chunk.bounds.size(), chunk.bounds.size());
    std::erase_if(areas, [&](const auto& area) { return !occludes || area.first <= least; });
    std::sort(areas.rbegin(), areas.rend());
    areas.resize(std::min(areas.size(), occludersPerChunk));
    for (const auto& area : areas) chunk.occluders.push_back(cornersOf(mesh, area.second));
    return chunk;
}

/// Halves the triangles along their longest axis until the parts have few of them, and little area. A center's w is
/// its triangle's area, over the most that a part should have.
void split(std::span<const vec4> centers, std::span<uint32_t> triangles, std::vector<std::span<uint32_t>>& parts) {
    const auto area = [&] {
        return std::accumulate(triangles.begin(), triangles.end(), 0.0f,
                               [&](float sum, uint32_t i) { return sum + centers[i].w; });
    };
    if (triangles.size() <= 2 || (triangles.size() <= chunkTriangles && area() <= 1)) {
        std::sort(triangles.begin(), triangles.end());  // The file's order suits the vertex cache.
        if (!triangles.empty()) parts.push_back(triangles);
        return;
    }
    Bounds bounds;
    for (const uint32_t triangle : triangles) bounds.add(vec3(centers[triangle]));
    const vec3 size = bounds.size();
    const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
    const size_t half = triangles.size() / 2;
    std::nth_element(triangles.begin(), triangles.begin() + static_cast<ptrdiff_t>(half), triangles.end(),
                     [&](uint32_t a, uint32_t b) { return centers[a][axis] < centers[b][axis]; });
    split(centers, triangles.first(half), parts);
    split(centers, triangles.subspan(half), parts);
}

std::vector<Chunk> chunksOf(const Mesh& mesh, const Material& material, float mostArea, std::vector<uint32_t>& order) {
    order.resize(mesh.indices.size() / 3);
    std::iota(order.begin(), order.end(), 0);
    if (material.seeThrough()) return {chunkOf(mesh, order, false)};  // Blending depends on the order.
    std::vector<vec4> centers;
    centers.reserve(order.size());
    for (const uint32_t triangle : order) {
        const mat3 corners = cornersOf(mesh, triangle);
        centers.emplace_back(corners * vec3(1), areaOf(corners) / mostArea);
    }
    std::vector<std::span<uint32_t>> parts;
    split(centers, order, parts);
    std::vector<Chunk> chunks;
    chunks.reserve(parts.size());
    for (const auto part : parts) chunks.push_back(chunkOf(mesh, part, material.alphaMode == AlphaMode::opaque));
    return chunks;
}

/// For each mesh, in its own units: an even share of the area of the whole scene.
std::vector<float> chunkAreas(const Scene& scene) {
    std::vector<float> areas(scene.meshes.size());
    tbb::parallel_for(size_t{0}, areas.size(), [&](size_t i) {
        for (uint32_t triangle = 0; triangle < scene.meshes[i].indices.size() / 3; ++triangle)
            areas[i] += areaOf(cornersOf(scene.meshes[i], triangle));
    });
    const Pose pose = restPose(scene);
    std::vector<float> scales(areas.size());
    float total = 0;
    for (const Instance& instance : scene.instances) {
        const mat3 m(pose.worldFromMesh(instance));
        const float scale = (glm::length(glm::cross(m[0], m[1])) + glm::length(glm::cross(m[1], m[2])) +
                             glm::length(glm::cross(m[2], m[0]))) /
                            3;
        scales[instance.mesh] = std::max(scales[instance.mesh], scale);
        total += scale * areas[instance.mesh];
    }
    for (size_t i = 0; i < areas.size(); ++i)
        areas[i] = scales[i] > 0 && total > 0 ? total / (chunksByArea * scales[i]) : infinity;
    return areas;
}

}  // namespace

Geometry::Geometry(std::shared_ptr<const Scene> scene, std::span<const int> sortKeys)
    : scene_(std::move(scene)), triangleOrders_(scene_->meshes.size()) {
    const std::vector<Mesh>& meshes = scene_->meshes;
    const std::vector<float> mostAreas = chunkAreas(*scene_);
    std::vector<std::vector<Chunk>> byMesh(meshes.size());
    tbb::parallel_for(size_t{0}, meshes.size(), [&](size_t i) {
        byMesh[i] = chunksOf(meshes[i], scene_->materials[meshes[i].material], mostAreas[i], triangleOrders_[i]);
    });
    std::vector<uint32_t> firstChunks{0};
    for (size_t i = 0; i < meshes.size(); ++i) {
        for (Chunk& chunk : byMesh[i]) {
            chunk.firstIndex = static_cast<uint32_t>(indexCount_);
            chunk.firstVertex = static_cast<int32_t>(firstVertices_.back());
            indexCount_ += chunk.indexCount;
            chunks_.push_back(std::move(chunk));
        }
        firstChunks.push_back(static_cast<uint32_t>(chunks_.size()));
        firstVertices_.push_back(firstVertices_.back() + meshes[i].positions.size());
    }

    for (const Instance& instance : scene_->instances) {
        instances_.push_back({.source = static_cast<int>(instances_.size()),
                              .node = instance.node,
                              .material = meshes[instance.mesh].material});
    }
    const auto key = [&](const PlacedInstance& i) {
        return std::tuple(sortKeys[i.material], i.material, scene_->instances[i.source].mesh, i.source);
    };
    std::sort(instances_.begin(), instances_.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
    for (uint32_t i = 0; i < instances_.size(); ++i) {
        const int mesh = scene_->instances[instances_[i].source].mesh;
        for (uint32_t chunk = firstChunks[mesh]; chunk < firstChunks[mesh + 1]; ++chunk)
            items_.push_back({{}, i, chunk});
    }
    setPose(restPose(*scene_));
    near_ = 2e-5f * glm::length(bounds_.size());
}

std::vector<Bounds> Geometry::setPose(const Pose& pose) {
    std::vector<Bounds> swept;
    for (PlacedInstance& instance : instances_) {
        const Instance& source = scene_->instances[instance.source];
        const mat4 matrix = pose.worldFromMesh(source);
        const Bounds bounds = scene_->meshes[source.mesh].bounds.transformed(matrix);
        if (matrix != instance.worldFromMesh) swept.emplace_back(bounds).add(instance.bounds);
        instance.worldFromMesh = matrix;
        instance.mirrored = glm::determinant(glm::dmat3(matrix)) < 0;
        instance.bounds = bounds;
    }
    for (Item& item : items_)
        item.bounds = chunks_[item.chunk].bounds.transformed(instances_[item.instance].worldFromMesh);
    bounds_ = worldBounds(*scene_, pose);
    return swept;
}

void Geometry::writeIndices(uint32_t* indices) const {
    for (size_t mesh = 0; mesh < triangleOrders_.size(); ++mesh) {
        for (const size_t triangle : triangleOrders_[mesh]) {
            indices = std::copy_n(&scene_->meshes[mesh].indices[3 * triangle], 3, indices);
        }
    }
}

bool overlap(const Bounds& a, const Bounds& b) {
    return glm::all(glm::lessThanEqual(a.low, b.high)) && glm::all(glm::lessThanEqual(b.low, a.high));
}

}  // namespace mirrorbox
