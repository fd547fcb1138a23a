// Compares one list of probes with the next.
#pragma once

#include "engine/probes/document.h"

namespace mirrorbox {

/// For each of `now`, the one of `before` whose cube it should take over, or -1.
std::vector<int> matchProbes(std::span<const Probe> before, std::span<const Probe> now);

/// Whether they differ in nothing that shows.
bool shadeAlike(const Probe& a, const Probe& b);

/// Those of `now` that have lost a twin, whose light is still blended into theirs. `sources` is from matchProbes().
std::vector<int> partedFromTwins(std::span<const Probe> before, std::span<const Probe> now,
                                 std::span<const int> sources);

}  // namespace mirrorbox
