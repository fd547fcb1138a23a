// Says in words what serves a point, and why.
#pragma once

#include "engine/probes/lookup.h"

namespace mirrorbox {

/// "probe", "fade", "sky" or "nearest", as in the `tier` view.
const char* servingTier(const Coverage& coverage);

/// Why that probe has its share: a phrase.
std::string reasonFor(const ProbeShare& share, const Coverage& coverage, std::span<const Probe> probes,
                      Shading shading);

/// Why the sky has its share: a phrase.
const char* skyReason(const Coverage& coverage, bool anyProbes);

/// A few lines: the tier, then each probe and the sky with its share and reason.
std::string explain(const Coverage& coverage, std::span<const Probe> probes, Shading shading);

}  // namespace mirrorbox
