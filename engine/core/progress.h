#pragma once

#include <atomic>

#include "engine/core/error.h"

namespace mirrorbox {

class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

/// Shared between a long job and the thread that watches it.
struct Progress {
    std::atomic<const char*> stage{""};  ///< A string literal, such as "Finding rooms".
    std::atomic<float> fraction{0};      ///< Of the current stage.
    std::atomic<bool> cancel{false};
};

/// Called by the job. Throws Cancelled if the watcher asked for that. `progress` may be null.
inline void report(Progress* progress, const char* stage, float fraction) {
    if (progress == nullptr) return;
    if (progress->cancel) throw Cancelled();
    progress->stage = stage;
    progress->fraction = fraction;
}

}  // namespace mirrorbox
