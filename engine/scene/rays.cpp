#include "engine/scene/rays.h"

#include <algorithm>
#include <unordered_map>

#include "engine/core/error.h"
#include "engine/scene/embree.h"

namespace mirrorbox {
namespace {

/// One tree over world-space triangles is the fastest to query, so meshes are copied into it. Once the copies of
/// repeated meshes pass this many triangles, the rest share a tree a mesh, and memory stays in step with the file.
constexpr size_t copiedTriangleBudget = 1'000'000;

using DeviceHandle = std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)>;
using SceneHandle = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

/// What a filter needs to know of an instance.
struct Surface {
    int node = 0;
    float facing = 1;  ///< -1 if a mirroring transform turned the copied triangles over.
    bool seeThrough = false;
    bool doubleSided = false;
};

struct FilterContext {
    embree::Context base;  ///< First, so that Embree's pointer to it also points to this.
    const Surface* surfaces = nullptr;
    const RayFilter* filter = nullptr;
};

unsigned instanceOf(const RTCHit& hit) {
    return hit.instID[0] == RTC_INVALID_GEOMETRY_ID ? hit.geomID : hit.instID[0];
}

void applyFilter(const RTCFilterFunctionNArguments* arguments) {
    const auto& context = *reinterpret_cast<const FilterContext*>(arguments->context);
    const auto& ray = *reinterpret_cast<const RTCRay*>(arguments->ray);  // A packet of one has this layout.
    const auto& hit = *reinterpret_cast<const RTCHit*>(arguments->hit);
    const Surface& surface = context.surfaces[instanceOf(hit)];
    const RayFilter& filter = *context.filter;
    const bool back = surface.facing * (ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z) > 0;
    if ((surface.seeThrough && !filter.seeThrough) || (back && !surface.doubleSided && !filter.backFaces) ||
        (filter.skipNodes != nullptr && !filter.skipNodes->empty() && (*filter.skipNodes)[surface.node])) {
        arguments->valid[0] = 0;
    }
}

SceneHandle newScene(RTCDevice device) {
    SceneHandle scene(rtcNewScene(device), rtcReleaseScene);
    // Robust, so that no ray slips between two triangles of a sealed room.
    rtcSetSceneFlags(scene.get(), static_cast<RTCSceneFlags>(RTC_SCENE_FLAG_ROBUST | embree::allowFilters));
    return scene;
}

void attach(RTCScene scene, RTCGeometry geometry, unsigned id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

RTCGeometry newTriangles(RTCDevice device, const Mesh& mesh, const mat4& transform) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* positions = static_cast<vec3*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                                 sizeof(vec3), mesh.positions.size()));
    if (positions == nullptr) return geometry;  // The device holds the error.
    std::transform(mesh.positions.begin(), mesh.positions.end(), positions,
                   [&](vec3 position) { return transformPoint(transform, position); });
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.indices.data(), 0,
                               3 * sizeof(uint32_t), mesh.indices.size() / 3);
    return geometry;
}

}  // namespace

struct Rays::State {
    const Scene& scene;
    Pose pose;
    Bounds bounds = worldBounds(scene, pose);
    std::vector<Surface> surfaces;
    bool anySeeThrough = false;
    DeviceHandle device{rtcNewDevice(nullptr), rtcReleaseDevice};
    SceneHandle tree = newScene(device.get());

    State(const Scene& source, Pose posed) : scene(source), pose(std::move(posed)) {
        std::vector<bool> copied(scene.meshes.size());
        std::unordered_map<int, SceneHandle> shared;
        size_t repeatedTriangles = 0;
        for (const Instance& instance : scene.instances) {
            const auto id = static_cast<unsigned>(surfaces.size());
            const Mesh& mesh = scene.meshes[instance.mesh];
            const Material& material = scene.materials[mesh.material];
            const mat4 worldFromMesh = pose.worldFromMesh(instance);
            surfaces.push_back({instance.node, 1, material.seeThrough(), material.doubleSided});
            anySeeThrough |= material.seeThrough();
            if (mesh.indices.empty()) continue;

            if (copied[instance.mesh]) repeatedTriangles += mesh.indices.size() / 3;
            if (!copied[instance.mesh] || repeatedTriangles <= copiedTriangleBudget) {
                copied[instance.mesh] = true;
                if (glm::determinant(mat3(worldFromMesh)) < 0) surfaces.back().facing = -1;
                attach(tree.get(), newTriangles(device.get(), mesh, worldFromMesh), id);
                continue;
            }
            auto found = shared.find(instance.mesh);
            if (found == shared.end()) found = shared.emplace(instance.mesh, treeOf(mesh)).first;
            RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_INSTANCE);
            rtcSetGeometryInstancedScene(geometry, found->second.get());
            rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &worldFromMesh[0].x);
            attach(tree.get(), geometry, id);
        }
        rtcCommitScene(tree.get());
        const RTCError error = rtcGetDeviceError(device.get());
        if (error == RTC_ERROR_OUT_OF_MEMORY) fail("out of memory while preparing the scene for ray queries");
        if (error != RTC_ERROR_NONE) fail("Embree failed with error {}", static_cast<int>(error));
    }

    SceneHandle treeOf(const Mesh& mesh) const {
        SceneHandle single = newScene(device.get());
        attach(single.get(), newTriangles(device.get(), mesh, mat4(1)), 0);
        rtcCommitScene(single.get());
        return single;
    }

    /// Returns whether the ray hit.
    bool intersect(const Ray& ray, float maxDistance, const RayFilter& filter, RTCRayHit& query) const {
        const vec3 from = ray.origin;
        const vec3 along = ray.direction;
        constexpr float embreeRange = 1e18f;  // Its traversal is undefined for larger numbers and for NaN.
        if (!(glm::dot(glm::abs(from) + glm::abs(along), vec3(1)) < embreeRange && maxDistance >= 0)) return false;
        query.ray = {from.x, from.y, from.z, 0, along.x, along.y, along.z, 0, maxDistance, ~0u, 0, 0};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
        const bool filtered = (anySeeThrough && !filter.seeThrough) || !filter.backFaces ||
                              (filter.skipNodes != nullptr && !filter.skipNodes->empty());
        FilterContext context{{}, surfaces.data(), &filter};
        embree::intersect(tree.get(), context.base, filtered ? applyFilter : nullptr, query);
        return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
    }
};

Rays::Rays(const Scene& scene, Pose pose) : state_(std::make_unique<State>(scene, std::move(pose))) {}

Rays::~Rays() = default;

std::optional<Hit> Rays::trace(const Ray& ray, float maxDistance, const RayFilter& filter) const {
    RTCRayHit query;
    if (!state_->intersect(ray, maxDistance, filter, query)) return std::nullopt;
    Hit hit{.distance = query.ray.tfar,
            .position = ray.at(query.ray.tfar),
            .instance = static_cast<int>(instanceOf(query.hit)),
            .triangle = query.hit.primID,
            .barycentric = {query.hit.u, query.hit.v}};
    const Instance& instance = scene().instances[hit.instance];
    const Mesh& mesh = scene().meshes[instance.mesh];
    hit.material = mesh.material;

    const mat3 toWorld = normalTransform(mat3(pose().worldFromNode[instance.node]) * mat3(instance.nodeFromMesh));
    const vec3 geometric(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z);
    const bool copied = query.hit.instID[0] == RTC_INVALID_GEOMETRY_ID;
    const vec3 front = copied ? state_->surfaces[hit.instance].facing * geometric : toWorld * geometric;
    hit.backFace = glm::dot(front, ray.direction) > 0;
    hit.faceNormal = directionOr(hit.backFace ? -front : front, -ray.direction);

    const uint32_t* corners = &mesh.indices[3 * static_cast<size_t>(hit.triangle)];
    const vec3 smooth = (1 - query.hit.u - query.hit.v) * mesh.normals[corners[0]] +
                        query.hit.u * mesh.normals[corners[1]] + query.hit.v * mesh.normals[corners[2]];
    hit.normal = directionOr(toWorld * smooth, hit.faceNormal);
    if (glm::dot(hit.normal, hit.faceNormal) < 0) hit.normal = -hit.normal;
    return hit;
}

float Rays::distance(const Ray& ray, float maxDistance, const RayFilter& filter) const {
    RTCRayHit query;
    return state_->intersect(ray, maxDistance, filter, query) ? query.ray.tfar : infinity;
}

const Scene& Rays::scene() const {
    return state_->scene;
}

const Pose& Rays::pose() const {
    return state_->pose;
}

const Bounds& Rays::bounds() const {
    return state_->bounds;
}

float Rays::epsilon() const {
    // The second term is about eight steps of a float at the farthest coordinate.
    return 1e-5f * largest(bounds().size()) +
           1e-6f * largest(glm::max(glm::abs(bounds().low), glm::abs(bounds().high)));
}

}  // namespace mirrorbox
