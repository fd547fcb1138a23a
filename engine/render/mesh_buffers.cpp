#include "engine/render/mesh_buffers.h"

#include <tbb/parallel_for.h>

#include <glm/gtc/type_precision.hpp>

#include "shaders/spirv.h"

namespace mirrorbox {
namespace {

struct Attributes {
    glm::i16vec4 normal;
    glm::i16vec4 tangent;
    vec4 uvs;
    glm::u16vec4 color;
};

using InstanceRows = glm::mat3x4;

constexpr vk::VertexInputBindingDescription streams[] = {{0, sizeof(vec3), vk::VertexInputRate::eVertex},
                                                         {1, sizeof(InstanceRows), vk::VertexInputRate::eInstance},
                                                         {2, sizeof(Attributes), vk::VertexInputRate::eVertex}};

constexpr vk::VertexInputAttributeDescription inputs[] = {
    {0, 0, vk::Format::eR32G32B32Sfloat, 0},
    {1, 1, vk::Format::eR32G32B32A32Sfloat, 0},
    {2, 1, vk::Format::eR32G32B32A32Sfloat, 16},
    {3, 1, vk::Format::eR32G32B32A32Sfloat, 32},
    {4, 2, vk::Format::eR16G16B16A16Snorm, offsetof(Attributes, normal)},
    {5, 2, vk::Format::eR16G16B16A16Snorm, offsetof(Attributes, tangent)},
    {6, 2, vk::Format::eR32G32B32A32Sfloat, offsetof(Attributes, uvs)},
    {7, 2, vk::Format::eR16G16B16A16Unorm, offsetof(Attributes, color)}};

template <typename T>
T valueOr(const std::vector<T>& values, size_t i, T otherwise) {
    return values.empty() ? otherwise : values[i];
}

Attributes attributesOf(const Mesh& mesh, size_t i) {
    return {.normal = glm::clamp(vec4(mesh.normals[i], 0), -1.0f, 1.0f) * 32767.0f,
            .tangent = glm::clamp(valueOr(mesh.tangents, i, vec4(0)), -1.0f, 1.0f) * 32767.0f,
            .uvs = vec4(valueOr(mesh.uvs[0], i, vec2(0)), valueOr(mesh.uvs[1], i, vec2(0))),
            .color = glm::clamp(valueOr(mesh.colors, i, vec4(1)), 0.0f, 1.0f) * 65535.0f + 0.5f};
}

template <typename Vertex, typename Make>
gpu::Buffer uploadVertices(gpu::Device& device, const char* name, const Geometry& geometry, Make make) {
    const std::vector<Mesh>& meshes = geometry.scene().meshes;
    return gpu::uploadBuffer(device, name, geometry.firstVertices().back() * sizeof(Vertex), [&](void* bytes) {
        tbb::parallel_for(size_t{0}, meshes.size(), [&](size_t mesh) {
            Vertex* vertices = static_cast<Vertex*>(bytes) + geometry.firstVertices()[mesh];
            for (size_t i = 0; i < meshes[mesh].positions.size(); ++i) vertices[i] = make(meshes[mesh], i);
        });
    });
}

}  // namespace

MeshBuffers::MeshBuffers(gpu::Device& device, const Geometry& geometry)
    : positions_(
          uploadVertices<vec3>(device, "positions", geometry, [](const Mesh& m, size_t i) { return m.positions[i]; })),
      attributes_(uploadVertices<Attributes>(device, "attributes", geometry, attributesOf)),
      indices_(gpu::uploadBuffer(device, "indices", geometry.indexCount() * sizeof(uint32_t),
                                 [&](void* bytes) { geometry.writeIndices(static_cast<uint32_t*>(bytes)); })),
      instances_(device, "instances", geometry.instances().size() * sizeof(InstanceRows), gpu::Memory::shared) {
    updateInstances(geometry);
}

void MeshBuffers::updateInstances(const Geometry& geometry) {
    auto* rows = instances_.mapped<InstanceRows>();
    for (const PlacedInstance& instance : geometry.instances())
        *rows++ = InstanceRows(glm::transpose(instance.worldFromMesh));
}

void MeshBuffers::bind(const gpu::Commands& commands) const {
    commands.bindVertexBuffers(0, {positions_.handle(), instances_.handle(), attributes_.handle()}, {0, 0, 0});
    commands.bindIndexBuffer(indices_.handle(), 0, vk::IndexType::eUint32);
}

void MeshBuffers::describe(gpu::GraphicsRecipe& recipe, bool positionOnly) {
    recipe.vertex = positionOnly ? spirv::depth_vert : spirv::mesh_vert;
    recipe.streams = std::span(streams).first(positionOnly ? 2 : 3);
    recipe.attributes = std::span(inputs).first(positionOnly ? 4 : 8);
}

}  // namespace mirrorbox
