// The two geometry codecs. Each function throws Error.
#pragma once

#include "engine/scene/gltf/accessor.h"

namespace mirrorbox::gltf {

/// Unpacks buffer view number `view`, which is `length` bytes long, as its EXT_meshopt_compression object says.
std::string decodeMeshopt(std::string_view packed, const Value& meshopt, size_t length, size_t view);

struct DracoMesh {
    std::vector<uint32_t> indices;               ///< Triangles.
    std::map<std::string, Elements> attributes;  ///< By glTF's names. They point into `storage`.
    std::vector<std::vector<char>> storage;
};

/// `draco` is the primitive's KHR_draco_mesh_compression object.
DracoMesh decodeDraco(const Source& source, const tinygltf::Primitive& primitive, const Value& draco);

}  // namespace mirrorbox::gltf
