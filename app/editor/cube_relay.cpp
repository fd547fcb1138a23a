#include "app/editor/cube_relay.h"

namespace mirrorbox {

BakedProbe CubeRelay::fetch(int probe, const Wake& wake, const Progress& progress) {
    std::unique_lock lock(mutex_);
    wanted_ = probe;
    wake();
    while (!delivered_.wait_for(lock, std::chrono::milliseconds(50), [this] { return !wanted_; })) {
        if (progress.cancel) throw Cancelled();
    }
    return std::move(cube_);
}

std::optional<int> CubeRelay::wanted() const {
    const std::lock_guard lock(mutex_);
    return wanted_;
}

void CubeRelay::deliver(BakedProbe cube) {
    const std::lock_guard lock(mutex_);
    cube_ = std::move(cube);
    wanted_.reset();
    delivered_.notify_one();
}

}  // namespace mirrorbox
