#include "engine/render/probe_changes.h"

#include "engine/probes/probe_set.h"

namespace mirrorbox {

std::vector<int> matchProbes(std::span<const Probe> before, std::span<const Probe> now) {
    std::vector<int> sources(now.size(), -1);
    std::vector<bool> taken(before.size());
    const auto match = [&](const auto& fits) {
        for (size_t i = 0; i < now.size(); ++i) {
            // Starting at its own place finds an unmoved probe at once.
            for (size_t tried = 0; tried < before.size() && sources[i] < 0; ++tried) {
                const size_t j = (i + tried) % before.size();
                if (taken[j] || !fits(before[j], now[i])) continue;
                sources[i] = static_cast<int>(j);
                taken[j] = true;
            }
        }
    };
    match(shadeAlike);
    match([](const Probe& a, const Probe& b) { return a.capture == b.capture; });
    match([](const Probe& a, const Probe& b) { return a.name == b.name; });
    return sources;
}

bool shadeAlike(const Probe& a, const Probe& b) {
    return sameBox(a, b) && a.capture == b.capture && a.parallax == b.parallax && a.priority == b.priority &&
           a.intensity == b.intensity;
}

}  // namespace mirrorbox
