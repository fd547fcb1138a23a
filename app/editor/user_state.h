// What the editor keeps between runs, under XDG_STATE_HOME.
#pragma once

#include <memory>

#include "engine/probes/document.h"

namespace mirrorbox {

/// $XDG_STATE_HOME/mirrorbox, or ~/.local/state/mirrorbox.
Path stateFolder();

/// The scenes that still exist, the latest first.
std::vector<Path> recentScenes(const Path& folder);
/// A list that cannot be written stays as it was.
void noteRecentScene(const Path& folder, const Path& scene);

struct UnsavedWork {
    Path sceneFile;
    Path probeFile;
    ProbeDocument document;
};

/// A copy of one editor's unsaved work. It is locked while this lives, so a copy that is not locked was left behind.
class RecoveryFile {
public:
    /// A new one, which reaches the disk with the first keep().
    explicit RecoveryFile(const Path& folder);
    ~RecoveryFile();
    RecoveryFile(const RecoveryFile&) = delete;
    RecoveryFile& operator=(const RecoveryFile&) = delete;

    /// Takes over the latest copy that was left behind, for `scene` if it has one. Null if there is none.
    static std::shared_ptr<RecoveryFile> findAbandoned(const Path& folder, const Path& scene);

    /// These two throw Error.
    void keep(const UnsavedWork& work);
    UnsavedWork read() const;
    void discard();

private:
    bool lock();
    void unlock();

    Path file_;
    int lock_ = -1;
};

}  // namespace mirrorbox
