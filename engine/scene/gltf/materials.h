#pragma once

#include "engine/scene/gltf/source.h"

namespace mirrorbox::gltf {

struct ConvertedMaterial {
    Material material;                  ///< Its maps' `image` indices are still the file's.
    std::array<int, 2> uvSets{-1, -1};  ///< The TEXCOORD set that each `uvSet` of its maps stands for; -1 if unused.
};

/// `index` may be -1, for glTF's default material.
ConvertedMaterial convertMaterial(const tinygltf::Model& model, int index, std::vector<std::string>& warnings);

}  // namespace mirrorbox::gltf
