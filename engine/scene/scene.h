// A loaded scene as plain data. Every index is valid, and every number is finite.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/core/image.h"
#include "engine/scene/camera.h"
#include "engine/scene/material.h"

namespace mirrorbox {

/// One glTF primitive as counter-clockwise triangles. Each optional attribute is empty or has one entry a vertex.
struct Mesh {
    std::vector<vec3> positions;
    std::vector<vec3> normals;   ///< Always present, unit length.
    std::vector<vec4> tangents;  ///< Present if the material has a normal map.
    std::array<std::vector<vec2>, 2> uvs;
    std::vector<vec4> colors;  ///< Linear.
    std::vector<uint32_t> indices;
    int material = 0;
    Bounds bounds;
};

/// Parents come before their children.
struct Node {
    std::string name;  ///< Never empty: an unnamed node gets "node N", N being its index in the file.
    int parent = -1;
    mat4 parentFromNode{1};
    std::string extras;  ///< The node's `extras` as JSON text, or empty.
};

struct Instance {
    int mesh = 0;
    int node = 0;
    mat4 nodeFromMesh{1};
};

enum class LightType { directional, point, spot };

/// Shines along its node's -Z.
struct Light {
    LightType type = LightType::point;
    int node = 0;
    vec3 intensity{1};  ///< Colour times lux (directional) or candela.
    float range = infinity;
    float innerCone = 0;
    float outerCone = pi / 4;
};

/// `lens` is given in the node's space.
struct SceneCamera {
    std::string name;
    int node = 0;
    Camera lens;
};

/// The keys of one property of one node.
struct Track {
    enum class Property { translation, rotation, scale };
    enum class Interpolation { step, linear, cubic };

    int node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times;
    std::vector<vec4> values;  ///< Three a key if cubic: in-tangent, value, out-tangent.
};

struct Scene {
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Instance> instances;
    std::vector<Material> materials;
    std::vector<ByteImage> images;
    std::vector<Light> lights;
    std::vector<SceneCamera> cameras;
    std::vector<Track> tracks;
    std::vector<std::string> warnings;  ///< What was left out, a line each.
};

}  // namespace mirrorbox
