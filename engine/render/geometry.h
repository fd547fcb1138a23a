// The scene cut into pieces small enough to cull, in the order in which they are best drawn.
#pragma once

#include <memory>

#include "engine/scene/pose.h"

namespace mirrorbox {

/// Neighbouring triangles of one mesh.
struct Chunk {
    uint32_t firstIndex = 0;
    uint32_t indexCount = 0;
    int32_t firstVertex = 0;
    Bounds bounds;
    std::vector<mat3> occluders;  ///< The corners of its largest triangles, largest first.
};

struct PlacedInstance {
    int source = 0;  ///< In Scene::instances.
    int node = 0;
    int material = 0;
    mat4 worldFromMesh{1};
    bool mirrored = false;
    Bounds bounds;
};

/// One chunk of one instance.
struct Item {
    Bounds bounds;
    uint32_t instance = 0;
    uint32_t chunk = 0;
};

class Geometry {
public:
    /// Items are sorted by their materials' `sortKeys`.
    Geometry(std::shared_ptr<const Scene> scene, std::span<const int> sortKeys);

    /// Returns the space that the instances which moved have swept.
    std::vector<Bounds> setPose(const Pose& pose);

    const Scene& scene() const { return *scene_; }
    const std::vector<Chunk>& chunks() const { return chunks_; }
    const std::vector<PlacedInstance>& instances() const { return instances_; }
    const std::vector<Item>& items() const { return items_; }
    const Bounds& bounds() const { return bounds_; }
    /// For captures and lights: small at any scale, which reversed depth allows.
    float near() const { return near_; }

    /// Every mesh's, chunk by chunk.
    void writeIndices(uint32_t* indices) const;
    size_t indexCount() const { return indexCount_; }
    /// Of each mesh, and then the total.
    const std::vector<size_t>& firstVertices() const { return firstVertices_; }

private:
    std::shared_ptr<const Scene> scene_;
    std::vector<std::vector<uint32_t>> triangleOrders_;
    std::vector<Chunk> chunks_;
    std::vector<PlacedInstance> instances_;
    std::vector<Item> items_;
    std::vector<size_t> firstVertices_{0};
    size_t indexCount_ = 0;
    Bounds bounds_;
    float near_ = 0;
};

bool overlap(const Bounds& a, const Bounds& b);

}  // namespace mirrorbox
