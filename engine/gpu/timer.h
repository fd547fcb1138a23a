#pragma once

#include "engine/gpu/device.h"

namespace mirrorbox::gpu {

/// Sums GPU time by name, over as many submissions as it takes.
class Timer {
public:
    explicit Timer(Device& device);

    /// Device::run(), timed.
    void run(const std::function<void(const Commands&)>& record);
    /// Gives the time since the last lap to `name`, a string literal. Call it outside a rendering.
    void lap(const Commands& commands, const char* name);

    void reset() { totals_.clear(); }
    /// Milliseconds, in the order first seen.
    const std::vector<std::pair<std::string, double>>& totals() const { return totals_; }

private:
    Device& device_;
    vk::raii::QueryPool pool_ = nullptr;
    std::vector<const char*> laps_;
    std::vector<std::pair<std::string, double>> totals_;
};

}  // namespace mirrorbox::gpu
