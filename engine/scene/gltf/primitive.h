#pragma once

#include <span>

#include "engine/scene/gltf/source.h"

namespace mirrorbox::gltf {

/// What shapes a primitive's mesh, besides the primitive.
struct Shaping {
    std::array<int, 2> uvSets{-1, -1};  ///< The TEXCOORD sets that go into Mesh::uvs; -1 for none.
    std::span<const double> morphWeights;
    std::span<const mat4> joints;  ///< To the node's space from the mesh's. Empty if it is not skinned.
};

bool isPointsOrLines(const tinygltf::Primitive& primitive);

/// How many triangles the primitive says that it has.
size_t triangleCount(const Source& source, const tinygltf::Primitive& primitive);

/// About what decodePrimitive() will allocate.
size_t decodedBytes(const Source& source, const tinygltf::Primitive& primitive);

/// Decodes a primitive that has triangles, morphed and skinned, with only the vertices that they use. Throws Error.
Mesh decodePrimitive(const Source& source, const tinygltf::Primitive& primitive, const Shaping& shaping);

}  // namespace mirrorbox::gltf
