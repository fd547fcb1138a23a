#pragma once

#include <functional>
#include <future>
#include <memory>
#include <thread>
#include <vector>

#include "engine/core/progress.h"

namespace mirrorbox {

/// Wakes the main thread. May be called from any thread.
using Wake = std::function<void()>;

/// Runs one job at a time off the main thread. A job returns what the main thread should do with its result.
class Worker {
public:
    using Finish = std::function<void()>;
    using Job = std::function<Finish(Progress&)>;

    explicit Worker(Wake wake) : wake_(std::move(wake)) {}
    ~Worker() { cancel(); }

    /// Cancels the running job first.
    void start(Job job);
    /// Drops the running job's result, without waiting for it to stop.
    void cancel();
    /// If the job has ended, finishes it, or throws what it threw. Returns whether it had ended.
    bool poll();

    bool busy() const { return current_ != nullptr; }
    /// Only while busy.
    const Progress& progress() const { return current_->progress; }

private:
    struct Run {
        Progress progress;
        std::future<Finish> result;
        std::jthread thread;

        bool ended() const { return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
    };

    Wake wake_;
    std::vector<std::unique_ptr<Run>> cancelled_;
    std::unique_ptr<Run> current_;
};

}  // namespace mirrorbox
