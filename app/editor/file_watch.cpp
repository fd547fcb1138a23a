#include "app/editor/file_watch.h"

#include <utility>

namespace mirrorbox {

FileWatch::FileWatch(std::vector<Path> files) : files_(std::move(files)), reported_(stamps()), seen_(reported_) {}

FileWatch::Stamps FileWatch::stamps() const {
    Stamps result;
    std::error_code missing;  // A missing file has a stamp of its own.
    for (const Path& file : files_) {
        result.emplace_back(std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing));
    }
    return result;
}

bool FileWatch::changed() {
    if (secondsSince(looked_) < period / 2) return false;
    looked_ = Clock::now();
    const Stamps before = std::exchange(seen_, stamps());
    if (seen_ != before || seen_ == reported_) return false;
    reported_ = seen_;
    return true;
}

}  // namespace mirrorbox
