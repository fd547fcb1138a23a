#pragma once

#include "engine/scene/scene.h"
#include "engine/scene/transform.h"

namespace mirrorbox {

Material unlitMaterial(vec3 radiance);
/// Lambertian: it has no specular reflection.
Material matteMaterial(vec3 albedo, vec3 emissive = vec3(0));
/// By default, a perfect mirror.
Material metalMaterial(vec3 color = vec3(1), float roughness = 0);

/// An opening in a wall, standing on its lower edge.
struct Doorway {
    float width = 1;
    float height = 2;
    float offset = 0;  ///< Of its middle from the wall's, along the wall.
};

/// Makes a Scene in code. Sizes are full extents, and `parent` is a node or -1. Each shape, light and camera gets a
/// node of its own, whose index is returned.
///
///     SceneBuilder builder;
///     const int turned = builder.addNode("level", placed(vec3(0), 30));
///     builder.addRoom({0, 1.5f, 0}, {8, 3, 6}, builder.addMaterial(unlitMaterial({1, 0, 0})), turned);
///     const Scene scene = builder.build();
class SceneBuilder {
public:
    int addMaterial(const Material& material);
    int addImage(ByteImage image);
    /// Returns the mesh's index, for addInstance(). Works out its bounds, and its normals and tangents if it needs
    /// them.
    int addMesh(Mesh mesh, int material);
    /// An empty name becomes "node N".
    int addNode(std::string name, const mat4& parentFromNode = mat4(1), int parent = -1);
    void addInstance(int mesh, int node);

    int addShape(Mesh mesh, int material, int parent = -1);
    /// Faces along cross(halfU, halfV).
    int addQuad(vec3 center, vec3 halfU, vec3 halfV, int material, int parent = -1);
    /// A quad that faces up.
    int addFloor(vec3 center, vec2 size, int material, int parent = -1);
    int addBox(vec3 center, vec3 size, int material, int parent = -1);
    int addSphere(vec3 center, float radius, int material, int parent = -1);
    /// A box that faces inward. The materials are those of its +X -X +Y -Y +Z -Z sides; -1 leaves a side open.
    int addRoom(vec3 center, vec3 size, const std::array<int, 6>& materials, int parent = -1);
    int addRoom(vec3 center, vec3 size, int material, int parent = -1);
    /// A solid wall that runs along X or Z, whichever `size` is longer in.
    int addWall(vec3 center, vec3 size, const Doorway& doorway, int material, int parent = -1);

    /// The light's own `node` is ignored.
    int addLight(Light light, vec3 position, vec3 direction = {0, -1, 0}, int parent = -1);
    int addCamera(const std::string& name, Camera camera, int parent = -1);
    void addTrack(Track track);

    /// The scene so far, for changes that have no method here.
    Scene& scene() { return scene_; }
    Scene build() const { return scene_; }

private:
    Scene scene_;
};

}  // namespace mirrorbox
