#include "engine/gpu/timer.h"

#include <algorithm>

namespace mirrorbox::gpu {

constexpr uint32_t maxLaps = 256;  // In one submission; later ones go untimed.

Timer::Timer(Device& device)
    : device_(device),
      pool_(device.handle().createQueryPool({.queryType = vk::QueryType::eTimestamp, .queryCount = maxLaps})) {}

void Timer::lap(const Commands& commands, const char* name) {
    if (laps_.size() == maxLaps || !device_.limits().timestampComputeAndGraphics) return;
    commands.writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *pool_, uint32_t(laps_.size()));
    laps_.push_back(name);
}

void Timer::run(const std::function<void(const Commands&)>& record) {
    laps_.clear();
    device_.run([&](const Commands& commands) {
        commands.resetQueryPool(*pool_, 0, maxLaps);
        lap(commands, "");
        record(commands);
    });
    if (laps_.empty()) return;
    const auto flags = vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait;
    const std::vector<uint64_t> ticks =
        pool_.getResults<uint64_t>(0, uint32_t(laps_.size()), laps_.size() * sizeof(uint64_t), sizeof(uint64_t), flags)
            .second;
    for (size_t i = 1; i < laps_.size(); ++i) {
        auto total = std::find_if(totals_.begin(), totals_.end(), [&](const auto& t) { return t.first == laps_[i]; });
        if (total == totals_.end()) total = totals_.emplace(total, laps_[i], 0);
        total->second += double(ticks[i] - ticks[i - 1]) * device_.limits().timestampPeriod * 1e-6;
    }
}

}  // namespace mirrorbox::gpu
