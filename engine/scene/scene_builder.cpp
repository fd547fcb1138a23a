#include "engine/scene/scene_builder.h"

#include "engine/scene/mesh_frames.h"
#include "engine/scene/shapes.h"

namespace mirrorbox {
namespace {

template <typename T>
int push(std::vector<T>& items, T item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size() - 1);
}

}  // namespace

Material unlitMaterial(vec3 radiance) {
    return {.baseColor = vec4(radiance, 1), .metallic = 0, .unlit = true};
}

Material matteMaterial(vec3 albedo, vec3 emissive) {
    return {.baseColor = vec4(albedo, 1), .metallic = 0, .emissive = emissive, .specular = 0};
}

Material metalMaterial(vec3 color, float roughness) {
    return {.baseColor = vec4(color, 1), .roughness = roughness};
}

int SceneBuilder::addMaterial(const Material& material) {
    return push(scene_.materials, material);
}

int SceneBuilder::addImage(ByteImage image) {
    return push(scene_.images, std::move(image));
}

int SceneBuilder::addMesh(Mesh mesh, int material) {
    mesh.material = material;
    if (mesh.normals.empty()) generateFlatNormals(mesh);
    ensureTangents(mesh, scene_.materials.at(material));
    updateBounds(mesh);
    return push(scene_.meshes, std::move(mesh));
}

int SceneBuilder::addNode(std::string name, const mat4& parentFromNode, int parent) {
    if (name.empty()) name = "node " + std::to_string(scene_.nodes.size());
    return push(scene_.nodes, {std::move(name), parent, parentFromNode});
}

void SceneBuilder::addInstance(int mesh, int node) {
    scene_.instances.push_back({mesh, node});
}

int SceneBuilder::addShape(Mesh mesh, int material, int parent) {
    const int node = addNode("", mat4(1), parent);
    addInstance(addMesh(std::move(mesh), material), node);
    return node;
}

int SceneBuilder::addQuad(vec3 center, vec3 halfU, vec3 halfV, int material, int parent) {
    return addShape(quadMesh(center, halfU, halfV), material, parent);
}

int SceneBuilder::addFloor(vec3 center, vec2 size, int material, int parent) {
    return addQuad(center, {size.x / 2, 0, 0}, {0, 0, -size.y / 2}, material, parent);
}

int SceneBuilder::addBox(vec3 center, vec3 size, int material, int parent) {
    return addShape(boxMesh(center, size), material, parent);
}

int SceneBuilder::addSphere(vec3 center, float radius, int material, int parent) {
    return addShape(transformed(sphereMesh(radius, 48), placed(center)), material, parent);
}

int SceneBuilder::addRoom(vec3 center, vec3 size, const std::array<int, 6>& materials, int parent) {
    const int node = addNode("", mat4(1), parent);
    for (int face = 0; face < 6; ++face) {
        if (materials[face] >= 0) addInstance(addMesh(boxFaceMesh(center, size, face, true), materials[face]), node);
    }
    return node;
}

int SceneBuilder::addRoom(vec3 center, vec3 size, int material, int parent) {
    return addRoom(center, size, {material, material, material, material, material, material}, parent);
}

int SceneBuilder::addWall(vec3 center, vec3 size, const Doorway& doorway, int material, int parent) {
    const int along = size.x >= size.z ? 0 : 2;
    const Bounds wall{center - size / 2.0f, center + size / 2.0f};
    Bounds before = wall;
    Bounds after = wall;
    Bounds lintel = wall;
    lintel.low[along] = before.high[along] = center[along] + doorway.offset - doorway.width / 2;
    lintel.high[along] = after.low[along] = center[along] + doorway.offset + doorway.width / 2;
    lintel.low.y += doorway.height;
    Mesh mesh;
    for (const Bounds& piece : {before, after, lintel}) {
        if (smallest(piece.size()) > 0) append(mesh, boxMesh(piece.center(), piece.size()));
    }
    return addShape(std::move(mesh), material, parent);
}

int SceneBuilder::addLight(Light light, vec3 position, vec3 direction, int parent) {
    light.node = addNode("", Transform{position, lookAt(vec3(0), direction, 1).rotation}.matrix(), parent);
    scene_.lights.push_back(light);
    return light.node;
}

int SceneBuilder::addCamera(const std::string& name, Camera camera, int parent) {
    const int node = addNode(name, Transform{camera.position, camera.rotation}.matrix(), parent);
    camera.position = vec3(0);
    camera.rotation = noRotation;
    scene_.cameras.push_back({name, node, camera});
    return node;
}

void SceneBuilder::addTrack(Track track) {
    scene_.tracks.push_back(std::move(track));
}

}  // namespace mirrorbox
