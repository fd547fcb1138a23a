#include "engine/probes/inspect.h"

#include <fmt/core.h>

namespace mirrorbox {

const char* skyReason(const Coverage& coverage, bool anyProbes) {
    if (!anyProbes) return "there are no probes";
    if (coverage.probes.empty()) return "no probe's box or margin reaches the point";
    return coverage.sky < 1 ? "it fades in across the margin" : "no probe that reaches the point can see it";
}

const char* servingTier(const Coverage& coverage) {
    if (coverage.nearestFallback) return "nearest";
    if (coverage.sky >= 1) return "sky";
    return coverage.sky > 0 ? "fade" : "probe";
}

std::string reasonFor(const ProbeShare& share, const Coverage& coverage, std::span<const Probe> probes,
                      Shading shading) {
    if (coverage.nearestFallback && share.share > 0) {
        return "no probe covers the point, and this capture point is the nearest (the pool-and-crate fault)";
    }
    if (share.weight == 0) return "in the gap between its box and another";
    std::string reason =
        fmt::format("{}, weight {:.2f}", share.weight >= 0.499f ? "in its box" : "in its margin", share.weight);
    if (share.visibility < 0.5f) return reason + ", hidden from its capture point";
    if (share.share > 0 || shading.blend != Blend::visible) return reason;
    const int winner = coverage.probes.front().probe;
    const bool outranked = probes[winner].priority > probes[share.probe].priority;
    return reason + (outranked ? ", but another has a higher priority" : ", but a nested or nearer probe wins");
}

std::string explain(const Coverage& coverage, std::span<const Probe> probes, Shading shading) {
    std::string text = fmt::format("tier: {}", servingTier(coverage));
    for (const ProbeShare& share : coverage.probes) {
        text += fmt::format("\n{:5.1f}%  {}: {}", 100 * share.share, probeLabel(probes[share.probe].name, share.probe),
                            reasonFor(share, coverage, probes, shading));
    }
    if (coverage.sky > 0)
        text += fmt::format("\n{:5.1f}%  sky: {}", 100 * coverage.sky, skyReason(coverage, !probes.empty()));
    return text;
}

}  // namespace mirrorbox
