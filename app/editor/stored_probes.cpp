#include "app/editor/stored_probes.h"

#include "engine/core/error.h"
#include "engine/probes/probe_file.h"

namespace mirrorbox {
namespace {

std::optional<std::string> textOf(const Path& file) {
    std::error_code unreachable;
    if (!std::filesystem::exists(file, unreachable)) return std::nullopt;
    return readFile(file, limits::probeFileBytes);
}

}  // namespace

StoredProbes::StoredProbes(Path file, ProbeDocument opened, bool fromFile)
    : file_(std::move(file)), saved_(std::move(opened)), watch_({file_}) {
    if (fromFile) known_ = textOf(file_);
}

bool StoredProbes::holdsUnseenWork(const Path& file) const {
    const std::optional<std::string> text = textOf(file);
    if (!text || (file == file_ && text == known_)) return false;
    try {
        parseProbeFile(*text, file);
    } catch (const Error& error) {
        fail("{}. Mirrorbox will not overwrite it: mend it, or save under another name", error.what());
    }
    return true;
}

void StoredProbes::save(const Path& file, const ProbeDocument& document) {
    holdsUnseenWork(file);
    saveProbeFile(file, document);
    *this = StoredProbes(file, document, true);
}

const ProbeDocument& StoredProbes::reload() {
    *this = StoredProbes(file_, loadProbeFile(file_), true);
    return saved_;
}

}  // namespace mirrorbox
