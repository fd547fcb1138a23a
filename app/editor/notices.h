#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace mirrorbox {

using Clock = std::chrono::steady_clock;

inline float secondsSince(Clock::time_point start) {
    return std::chrono::duration<float>(Clock::now() - start).count();
}

struct Notice {
    std::string text;
    bool failure = false;
    Clock::time_point posted = Clock::now();
};

/// The messages on screen, oldest first. News goes by itself, and a failure stays until it is dismissed.
class Notices {
public:
    void tell(std::string text) { post({std::move(text), false}); }
    void warn(std::string text) { post({std::move(text), true}); }
    void dismiss(size_t index) { list_.erase(list_.begin() + static_cast<ptrdiff_t>(index)); }
    /// Drops the failures that name `subject`, once it has been put right.
    void resolve(const std::string& subject);
    /// Returns whether any went.
    bool expire();

    const std::vector<Notice>& list() const { return list_; }

private:
    void post(Notice notice);

    std::vector<Notice> list_;
};

}  // namespace mirrorbox
