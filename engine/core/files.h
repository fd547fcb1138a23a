#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "engine/core/limits.h"

namespace mirrorbox {

using Path = std::filesystem::path;

/// Throws Error, naming it, unless `file` is a regular file of at most `maxBytes`. Returns its size.
size_t checkFile(const Path& file, size_t maxBytes = limits::fileBytes);

/// The bytes of a regular file. Throws Error, naming it, if it is anything else, unreadable or too large.
std::string readFile(const Path& file, size_t maxBytes = limits::fileBytes);

/// Replaces `file` in one step, so that a failure or a crash leaves the old contents. Throws Error.
void writeFile(const Path& file, std::string_view bytes);

/// The extension in lower case, dot included.
std::string extensionOf(const Path& file);

/// Where the demo scenes are, in the build tree or once installed.
Path assetsFolder();

}  // namespace mirrorbox
