#include "engine/render/probe_changes.h"

#include "engine/probes/probe_set.h"

namespace mirrorbox {
namespace {

bool serveAlike(const Probe& a, const Probe& b) {
    return sameBox(a, b) && a.priority == b.priority && a.intensity == b.intensity;
}

}  // namespace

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

std::vector<int> partedFromTwins(std::span<const Probe> before, std::span<const Probe> now,
                                 std::span<const int> sources) {
    std::vector<bool> stayed(before.size());
    for (size_t i = 0; i < now.size(); ++i) {
        if (sources[i] >= 0) stayed[sources[i]] = serveAlike(before[sources[i]], now[i]);
    }
    std::vector<int> parted;
    for (size_t j = 0; j < before.size(); ++j) {
        for (size_t i = 0; !stayed[j] && i < now.size(); ++i) {
            if (serveAlike(before[j], now[i])) parted.push_back(static_cast<int>(i));
        }
    }
    return parted;
}

bool shadeAlike(const Probe& a, const Probe& b) {
    return serveAlike(a, b) && a.capture == b.capture && a.parallax == b.parallax;
}

}  // namespace mirrorbox
