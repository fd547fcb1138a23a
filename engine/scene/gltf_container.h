// The outside of a glTF file: GLB's chunks, and the URIs of buffers and images. Errors do not name the glTF file.
#pragma once

#include "engine/core/files.h"

namespace mirrorbox {

struct GltfContainer {
    std::string json;    ///< Unparsed; see parseJson().
    std::string binary;  ///< A GLB's binary chunk, which is the buffer without a URI. It may end in padding.
};

/// Splits the bytes of a .glb or .gltf file, telling the two apart by content. Throws Error.
GltfContainer unpackGltf(std::string bytes);

/// The bytes of a .glb file. Throws Error if it would pass the limit on a file's size.
std::string packGlb(std::string_view json, std::string_view binary);

/// The bytes of a base64 data URI. Throws Error for any other URI.
std::string readDataUri(std::string_view uri);

/// The bytes of a data URI, or of the regular local file that a URI names, relative to the glTF file's `folder`.
/// Unescaped names, backslashes and the wrong letter case, which all work on Windows, are accepted. Throws Error.
std::string readUri(std::string_view uri, const Path& folder);

}  // namespace mirrorbox
