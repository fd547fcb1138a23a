#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace mirrorbox::gltf {

/// Checks what tinygltf does not: the version, the required extensions, and the type, length and range of every value
/// that the loader reads. Afterwards each index in `root` names something that exists. Whole numbers written as 3.0
/// become 3. Throws Error, and returns warnings.
std::vector<std::string> checkSchema(nlohmann::json& root);

}  // namespace mirrorbox::gltf
