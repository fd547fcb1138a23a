#include "app/editor/worker.h"

namespace mirrorbox {

void Worker::start(Job job) {
    cancel();
    current_ = std::make_unique<Run>();
    std::packaged_task<Finish(Progress&)> task(std::move(job));
    current_->result = task.get_future();
    current_->thread = std::jthread([task = std::move(task), &progress = current_->progress, wake = wake_]() mutable {
        task(progress);
        wake();
    });
}

void Worker::cancel() {
    if (!current_) return;
    current_->progress.cancel = true;
    cancelled_.push_back(std::move(current_));
}

bool Worker::poll() {
    std::erase_if(cancelled_, [](const auto& run) { return run->ended(); });
    if (!current_ || !current_->ended()) return false;
    const std::unique_ptr<Run> run = std::move(current_);
    run->result.get()();
    return true;
}

}  // namespace mirrorbox
