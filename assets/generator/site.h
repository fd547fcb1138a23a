#pragma once

#include "assets/generator/geometry.h"
#include "assets/generator/occlusion.h"
#include "engine/scene/scene_builder.h"

namespace mirrorbox::demos {

/// A material, and how its textures lie on a surface.
struct Finish {
    int material = 0;
    float repeat = 1;   ///< Metres. With 0, a mesh keeps its own texture coordinates.
    float degrees = 0;  ///< The turn of the pattern.
};

/// Gathers parts into named objects, each with one mesh a material, and bakes the occlusion of flat surfaces.
class Site {
public:
    /// `colors` may be empty.
    Finish finish(Material material, ByteImage colors = {}, float repeat = 1);
    /// Another material with the texture of `base`.
    Finish tinted(Finish base, const std::string& name, vec3 tint, float roughness);

    /// Starts an object, to which the following parts belong, and returns its node.
    int begin(const std::string& name, const mat4& worldFromObject = mat4(1));
    /// Textures are projected along the mesh's own axes.
    void add(Mesh mesh, Finish finish, const mat4& objectFromMesh = mat4(1));
    /// The same for a mesh in its XY plane, which gets a place in the occlusion map.
    void addFlat(Mesh mesh, Finish finish, const mat4& objectFromMesh);
    void addCamera(const std::string& name, vec3 from, vec3 to, float yfov);

    SceneBuilder& builder() { return builder_; }
    /// Call it once, last.
    Scene build();

private:
    struct Part {
        Mesh mesh;
        int material = 0;
        int node = 0;
        mat4 objectFromMesh{1};
        int chart = -1;
    };

    SceneBuilder builder_;
    std::vector<Part> parts_;
    std::vector<Chart> charts_;
    int node_ = -1;
};

}  // namespace mirrorbox::demos
