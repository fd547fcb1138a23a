// Decides which capture comes next. Passes are numbered from 1, and pass n reads only pass n - 1.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace mirrorbox {

struct BakeStep {
    int probe = 0;
    int pass = 1;

    bool operator==(const BakeStep&) const = default;
};

/// Works in sweeps, pass by pass. A change during a sweep waits for the next, so a moving scene starves no probe, and
/// the sweep after the last change leaves just what a full bake would.
class BakeQueue {
public:
    /// Whether the captures of probe `viewer` show surfaces that probe `source` lights.
    using Shows = std::function<bool(int viewer, int source)>;

    explicit BakeQueue(Shows shows) : shows_(std::move(shows)) {}

    /// For a new list of probes, each with its index in the old one or -1. A step under way is taken to be dropped.
    void renumber(std::span<const int> sources, int passes);
    /// Its captures will differ, and so will the later passes of the probes that show its light.
    void markChanged(int probe);
    /// To be captured again, though nothing has changed.
    void markAgain(int probe);
    /// Its last pass is wanted soon, whatever the sweep is doing.
    void markLive(int probe);

    /// `favourite` jumps the queue if it has just changed. Call finish() when the step is done.
    std::optional<BakeStep> next(int favourite = -1);
    void finish() { current_.reset(); }
    /// All the steps of the sweep's next pass, ignoring favourites and live probes.
    std::vector<BakeStep> takePass();

    std::vector<bool> stale() const;
    float fraction() const;

private:
    struct Marks {
        bool changed = false;
        bool again = false;
        bool unseen = false;  ///< Changed since it last jumped the queue.
    };

    void startSweep();

    Shows shows_;
    int passes_ = 1;
    std::vector<Marks> marks_;
    std::deque<BakeStep> sweep_;
    std::deque<BakeStep> express_;
    std::vector<int> live_;
    std::optional<BakeStep> current_;  ///< If it is one of the sweep's.
    size_t sweepLength_ = 0;
    bool sweepIsOwed_ = false;
};

}  // namespace mirrorbox
