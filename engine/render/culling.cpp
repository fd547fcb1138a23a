#include "engine/render/culling.h"

#include <algorithm>
#include <queue>

#include "engine/render/coverage_mask.h"

namespace mirrorbox {
namespace {

constexpr float leastOccluderArea = 0.004f;  // Of the image.
constexpr float leastHiderAngle = 0.2f;

struct Candidate {
    uint32_t item = 0;
    float nearest = 0;  ///< Clip-space w.
    vec2 low{-1};       ///< Its rectangle, in normalised device coordinates.
    vec2 high{1};
};

/// To clip space's x, y and w.
mat3 planarRows(const Viewpoint& viewpoint) {
    const mat4& m = viewpoint.clipFromOffset;
    return {m[0].x, m[0].y, m[0].w, m[1].x, m[1].y, m[1].w, m[2].x, m[2].y, m[2].w};
}

std::vector<Candidate> inFrustum(const Geometry& geometry, const Viewpoint& viewpoint, const CullOptions& options) {
    const mat3 project = planarRows(viewpoint);
    const mat3 spread(glm::abs(project[0]), glm::abs(project[1]), glm::abs(project[2]));
    std::vector<Candidate> found;
    for (uint32_t i = 0; i < geometry.items().size(); ++i) {
        const Item& item = geometry.items()[i];
        const vec3 center =
            project * (item.bounds.center() - viewpoint.eye) + vec3(0, 0, viewpoint.orthographic ? 1 : 0);
        const vec3 half = spread * (0.5001f * item.bounds.size());
        const float nearest = center.z - half.z;
        const float farthest = center.z + half.z;
        if (glm::max(glm::abs(center.x) - half.x, glm::abs(center.y) - half.y) > farthest || farthest <= 0) continue;
        if (nearest > options.range || (options.skip && options.skip(geometry.instances()[item.instance]))) continue;
        const vec2 low(center - half);
        const vec2 high(center + half);
        const float closest = std::max(nearest, 1e-6f * farthest);
        found.push_back({i, nearest, glm::max(glm::min(low / closest, low / farthest), -1.0f),
                         glm::min(glm::max(high / closest, high / farthest), 1.0f)});
    }
    return found;
}

/// Sweeps from near to far. A triangle joins the mask once the sweep has passed all of it, so the mask needs no depth.
class OcclusionSweep {
public:
    OcclusionSweep(const Geometry& geometry, const Viewpoint& viewpoint, bool backFacesDrawn)
        : geometry_(geometry), viewpoint_(viewpoint), backFacesDrawn_(backFacesDrawn), mask_(viewpoint.size) {}

    /// Candidates must come in rising order of `nearest`.
    bool shows(const Candidate& candidate) {
        for (; !waiting_.empty() && waiting_.top().farthest < candidate.nearest; waiting_.pop()) {
            mask_.add(waiting_.top().corners);
        }
        if (mask_.covers(candidate.low, candidate.high)) return false;
        const vec2 size = (candidate.high - candidate.low) / 2.0f;
        if (size.x * size.y > leastOccluderArea && candidate.nearest < infinity)
            queueOccluders(geometry_.items()[candidate.item]);
        return true;
    }

private:
    struct Occluder {
        float farthest;
        mat3 corners;

        bool operator<(const Occluder& other) const { return farthest > other.farthest; }
    };

    void queueOccluders(const Item& item) {
        const PlacedInstance& instance = geometry_.instances()[item.instance];
        const bool bothSides = backFacesDrawn_ || geometry_.scene().materials[instance.material].doubleSided;
        const mat3 project = planarRows(viewpoint_);
        const mat3 linear(instance.worldFromMesh);
        const mat3 clipFromMesh = project * linear;
        const vec3 shift = project * (vec3(instance.worldFromMesh[3]) - viewpoint_.eye);
        const float handedness = (instance.mirrored ? 1.0f : -1.0f) / glm::determinant(project);
        for (const mat3& local : geometry_.chunks()[item.chunk].occluders) {
            const mat3 corners = clipFromMesh * local + mat3(shift, shift, shift);
            const mat3 xyw = glm::transpose(corners);
            const vec3 depths = xyw[2];
            const bool outside = largest(depths) <= 0 || smallest(xyw[0] - depths) > 0 ||
                                 largest(xyw[0] + depths) < 0 || smallest(xyw[1] - depths) > 0 ||
                                 largest(xyw[1] + depths) < 0;
            if (outside) continue;
            const float volume = glm::dot(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), corners[0]);
            if (smallest(depths) > 0 && glm::abs(volume) / 8 <= leastOccluderArea * depths.x * depths.y * depths.z)
                continue;
            // One that the near plane might cut open hides nothing for sure.
            const vec3 normal = glm::cross(linear * (local[1] - local[0]), linear * (local[2] - local[0]));
            const float front = volume * handedness / glm::length(normal);
            if ((bothSides ? glm::abs(front) : front) > 4 * viewpoint_.near)
                waiting_.push({1.001f * largest(depths), corners});
        }
    }

    const Geometry& geometry_;
    const Viewpoint& viewpoint_;
    bool backFacesDrawn_;
    CoverageMask mask_;
    std::priority_queue<Occluder> waiting_;
};

/// Joins it to the last draw if it is the next chunk, or the next instance.
void append(std::vector<Draw>& draws, const Draw& next) {
    if (!draws.empty() && draws.back().material == next.material && draws.back().mirrored == next.mirrored) {
        Draw& last = draws.back();
        if (last.firstInstance == next.firstInstance && last.firstIndex + last.indexCount == next.firstIndex) {
            last.indexCount += next.indexCount;
            return;
        }
        if (last.firstInstance + last.instanceCount == next.firstInstance && last.firstIndex == next.firstIndex &&
            last.indexCount == next.indexCount) {
            ++last.instanceCount;
            return;
        }
    }
    draws.push_back(next);
}

void order(const Geometry& geometry, vec3 eye, std::span<const Candidate> candidates, DrawList& list) {
    using Keyed = std::vector<std::pair<float, uint32_t>>;
    const auto draws = [&](Keyed items) {
        std::sort(items.begin(), items.end());
        std::vector<Draw> joined;
        for (const auto& keyed : items) {
            const Item& item = geometry.items()[keyed.second];
            const PlacedInstance& instance = geometry.instances()[item.instance];
            const Chunk& chunk = geometry.chunks()[item.chunk];
            append(joined, {instance.material, instance.mirrored, chunk.firstIndex, chunk.indexCount, chunk.firstVertex,
                            item.instance});
        }
        return joined;
    };
    Keyed byMaterial;
    Keyed nearFirst;
    Keyed farFirst;
    Keyed dense;
    for (const Candidate& candidate : candidates) {
        const Item& item = geometry.items()[candidate.item];
        const float distance = glm::distance(item.bounds.center(), eye);
        const Material& material = geometry.scene().materials[geometry.instances()[item.instance].material];
        if (material.seeThrough()) {
            if (material.opacity() >= glsl::denseOpacity) dense.emplace_back(0, candidate.item);
            farFirst.emplace_back(-distance, candidate.item);
        } else {
            byMaterial.emplace_back(0, candidate.item);
            // What looks small hides little, and comes last, in the order that joins its draws.
            nearFirst.emplace_back(largest(item.bounds.size()) > leastHiderAngle * distance ? distance : infinity,
                                   candidate.item);
        }
    }
    list.opaque = draws(std::move(byMaterial));
    list.nearFirst = draws(std::move(nearFirst));
    list.seeThrough = draws(std::move(farFirst));
    list.dense = draws(std::move(dense));
}

}  // namespace

DrawList cull(const Geometry& geometry, const Viewpoint& viewpoint, const CullOptions& options) {
    std::vector<Candidate> candidates = inFrustum(geometry, viewpoint, options);
    const auto itemOf = [&](const Candidate& c) -> const Item& { return geometry.items()[c.item]; };
    size_t triangles = 0;
    for (const Candidate& candidate : candidates)
        triangles += geometry.chunks()[itemOf(candidate).chunk].indexCount / 3;

    DrawList list;
    if (!viewpoint.orthographic && triangles >= options.occlusionFrom) {
        std::sort(candidates.begin(), candidates.end(),
                  [](const auto& a, const auto& b) { return a.nearest < b.nearest; });
        OcclusionSweep sweep(geometry, viewpoint, options.backFacesDrawn);
        std::vector<Candidate> shown;
        for (const Candidate& candidate : candidates) {
            if (sweep.shows(candidate)) shown.push_back(candidate);
        }
        list.skyHidden = !sweep.shows({.nearest = infinity});
        candidates = std::move(shown);
    }

    for (const Candidate& candidate : candidates) list.seen.add(itemOf(candidate).bounds);
    order(geometry, viewpoint.eye, candidates, list);
    return list;
}

}  // namespace mirrorbox
