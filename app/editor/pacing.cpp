#include "app/editor/pacing.h"

#include <array>

namespace mirrorbox {
namespace {

// Each step about halves the work.
constexpr std::array scales{1.0f, 1.0f, 0.7f, 0.5f, 0.35f, 0.25f};

}  // namespace

float Pacer::scale() const {
    return scales.at(step_);
}

void Pacer::record(double milliseconds) {
    // One slow frame may be a shader being compiled.
    slowFrames_ = milliseconds > target_ ? slowFrames_ + 1 : 0;
    if (slowFrames_ >= 2 && step_ + 1 < std::ssize(scales)) {
        ++step_;
        slowFrames_ = 0;
    } else if (milliseconds < 0.35 * target_ && step_ > 0) {
        --step_;
    }
}

}  // namespace mirrorbox
