#include "engine/render/bake_queue.h"

#include <algorithm>

namespace mirrorbox {

void BakeQueue::renumber(std::span<const int> sources, int passes) {
    const std::vector<bool> wasStale = stale();
    marks_.assign(sources.size(), {});
    for (size_t i = 0; i < sources.size(); ++i) {
        if (sources[i] < 0 || wasStale[sources[i]] || passes != passes_) markChanged(static_cast<int>(i));
    }
    passes_ = passes;
    sweep_.clear();
    express_.clear();
    live_.clear();
    current_.reset();
}

void BakeQueue::markChanged(int probe) {
    marks_[probe].changed = true;
    marks_[probe].unseen = true;
}

void BakeQueue::markAgain(int probe) {
    marks_[probe].again = true;
}

void BakeQueue::markLive(int probe) {
    if (std::find(live_.begin(), live_.end(), probe) == live_.end()) live_.push_back(probe);
}

void BakeQueue::startSweep() {
    const auto count = static_cast<int>(marks_.size());
    std::vector<int> frontier;
    for (int probe = 0; probe < count; ++probe) {
        if (marks_[probe].changed) frontier.push_back(probe);
    }
    for (int pass = 1; pass <= passes_; ++pass) {
        std::vector<int> reached;
        for (int probe = 0; probe < count; ++probe) {
            if (pass > 1 && !marks_[probe].changed &&
                std::any_of(frontier.begin(), frontier.end(), [&](int source) { return shows_(probe, source); })) {
                marks_[probe].changed = true;
                reached.push_back(probe);
            }
            if (marks_[probe].changed || marks_[probe].again) sweep_.push_back({probe, pass});
        }
        if (pass > 1) frontier = std::move(reached);
    }
    for (Marks& marks : marks_) marks = {.unseen = marks.unseen};
    sweepLength_ = sweep_.size();
}

std::optional<BakeStep> BakeQueue::next(int favourite) {
    if (sweep_.empty()) startSweep();
    if (express_.empty() && !(sweepIsOwed_ && !sweep_.empty())) {
        const bool known = favourite >= 0 && favourite < static_cast<int>(marks_.size());
        const bool behindOthers =
            std::any_of(sweep_.begin(), sweep_.end(), [&](BakeStep s) { return s.probe != favourite; });
        if (known && marks_[favourite].unseen && behindOthers) {
            marks_[favourite].unseen = false;
            for (int pass = 1; pass <= passes_; ++pass) express_.push_back({favourite, pass});
        }
        for (const int probe : live_) express_.push_back({probe, passes_});
        live_.clear();
    }
    sweepIsOwed_ = !express_.empty();
    std::deque<BakeStep>& source = express_.empty() ? sweep_ : express_;
    if (source.empty()) return std::nullopt;
    const BakeStep step = source.front();
    source.pop_front();
    if (&source == &sweep_) {
        current_ = step;
        if (step.pass == passes_ && !marks_[step.probe].changed) marks_[step.probe].unseen = false;
    }
    return step;
}

std::vector<BakeStep> BakeQueue::takePass() {
    express_.clear();
    if (sweep_.empty()) startSweep();
    std::vector<BakeStep> steps;
    for (; !sweep_.empty() && (steps.empty() || sweep_.front().pass == steps.front().pass); sweep_.pop_front()) {
        steps.push_back(sweep_.front());
        marks_[steps.back().probe].unseen = false;
    }
    return steps;
}

std::vector<bool> BakeQueue::stale() const {
    std::vector<bool> stale;
    stale.reserve(marks_.size());
    for (const Marks& marks : marks_) stale.push_back(marks.changed || marks.again);
    for (const BakeStep step : sweep_) stale[step.probe] = true;
    if (current_) stale[current_->probe] = true;
    return stale;
}

float BakeQueue::fraction() const {
    const auto waiting = std::count_if(marks_.begin(), marks_.end(), [](Marks m) { return m.changed || m.again; });
    const size_t left = sweep_.size() + (current_ ? 1 : 0);
    if (left == 0) return waiting == 0 ? 1 : 0;
    return static_cast<float>(sweepLength_ - left) / static_cast<float>(sweepLength_ + waiting * passes_);
}

}  // namespace mirrorbox
