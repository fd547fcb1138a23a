#pragma once

#include <vector>

#include "app/editor/notices.h"
#include "engine/core/files.h"

namespace mirrorbox {

/// Notices that files were rewritten. It asks for their sizes and times, which works on network drives too.
class FileWatch {
public:
    /// How often to call changed().
    static constexpr float period = 0.5f;

    FileWatch() = default;
    explicit FileWatch(std::vector<Path> files);

    /// True once for each change, after the files have stayed the same for a while.
    bool changed();

private:
    using Stamps = std::vector<std::pair<std::filesystem::file_time_type, uintmax_t>>;

    Stamps stamps() const;

    std::vector<Path> files_;
    Stamps reported_;
    Stamps seen_;
    Clock::time_point looked_ = Clock::now();
};

}  // namespace mirrorbox
