#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>

#include "app/editor/worker.h"
#include "engine/probes/baked_probe.h"

namespace mirrorbox {

/// Passes cubes, one at a time, from the thread that has the GPU to a job that writes them.
class CubeRelay {
public:
    /// For the job: wakes the main thread and waits for the cube. Throws Cancelled.
    BakedProbe fetch(int probe, const Wake& wake, const Progress& progress);

    /// For the main thread.
    std::optional<int> wanted() const;
    void deliver(BakedProbe cube);

private:
    mutable std::mutex mutex_;
    std::condition_variable delivered_;
    std::optional<int> wanted_;
    BakedProbe cube_;
};

}  // namespace mirrorbox
