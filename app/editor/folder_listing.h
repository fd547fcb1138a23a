// What the file browser shows and returns.
#pragma once

#include "app/editor/editor.h"

namespace mirrorbox {

struct FolderEntry {
    std::string name;
    bool folder = false;
    uintmax_t bytes = 0;
};

/// The folders, then the files with one of these extensions, each by name. Hidden ones are left out. Throws Error.
std::vector<FolderEntry> listFolder(const Path& folder, const std::vector<std::string>& extensions);

/// The path that typed or pasted text means: quotes and spaces around it go, and `~` is the home folder.
Path typedPath(const Path& folder, std::string text);

/// `file`, with the request's first extension added if it is for saving and has none of them.
Path completed(Path file, const FileRequest& request);

/// `extensions` are in lower case, with their dots.
bool hasExtension(const Path& file, const std::vector<std::string>& extensions);

}  // namespace mirrorbox
