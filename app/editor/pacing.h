#pragma once

namespace mirrorbox {

/// The milliseconds of each frame that a GPU may spend on baking while the user drags or flies.
inline constexpr double steeredBakeBudget = 1;

/// Chooses the resolution at which a moving picture keeps up. A fast GPU never leaves the full one.
class Pacer {
public:
    /// Aims for frames of at most `milliseconds`.
    Pacer(double milliseconds, bool startLow) : target_(milliseconds), step_(startLow ? 3 : 0) {}

    /// Whether frames are drawn at less than the full quality. The first step down drops only the multisampling.
    bool reduced() const { return step_ > 0; }
    /// A factor on the width and the height.
    float scale() const;
    /// Takes the time of a frame that was drawn as this chose.
    void record(double milliseconds);

private:
    double target_;
    int step_;
    int slowFrames_ = 0;
};

}  // namespace mirrorbox
