#pragma once

#include "engine/core/files.h"

namespace mirrorbox {

/// A new, empty folder that is removed with everything in it when this goes.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const Path& path() const { return path_; }
    Path operator/(const Path& name) const { return path_ / name; }
    /// Writes a file, making the folders on the way, and returns its path.
    Path write(const Path& name, std::string_view bytes) const;

private:
    Path path_;
};

}  // namespace mirrorbox
