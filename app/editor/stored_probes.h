#pragma once

#include "app/editor/file_watch.h"
#include "engine/probes/document.h"

namespace mirrorbox {

/// The probe file on disk, and what the editor knows of it.
class StoredProbes {
public:
    /// `opened` counts as saved. `fromFile` says whether it came from `file`.
    StoredProbes(Path file, ProbeDocument opened, bool fromFile);

    const Path& file() const { return file_; }
    /// Whether the editor has read or written the file.
    bool stored() const { return known_.has_value(); }
    bool unsaved(const ProbeDocument& document) const { return document != saved_; }

    /// Whether `file` holds probes that the editor has not shown. Throws Error if it is there and does not load.
    bool holdsUnseenWork(const Path& file) const;
    /// `file` becomes the probe file. Throws Error, changing nothing, if it cannot be written or does not load.
    void save(const Path& file, const ProbeDocument& document);

    /// Whether another program has just rewritten the file. Throws Error if it broke it.
    bool rewritten() { return watch_.changed() && holdsUnseenWork(file_); }
    const ProbeDocument& reload();

private:
    Path file_;
    ProbeDocument saved_;
    std::optional<std::string> known_;
    FileWatch watch_;
};

}  // namespace mirrorbox
