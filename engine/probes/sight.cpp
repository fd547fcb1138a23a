#include "engine/probes/sight.h"

#include <tbb/parallel_for.h>

#include "engine/probes/surroundings.h"

namespace mirrorbox {
namespace {

// A ray that is lost on its way is often found again, while an unseen end is always a guess.
constexpr float endPart = 0.7f;
constexpr std::array wayFractions{0.0f, 0.35f, 0.7f};
constexpr float wayPart = (1 - endPart) / wayFractions.size();

}  // namespace

SightCosts SightTargets::unseen() const {
    SightCosts costs(targets.size());
    std::transform(targets.begin(), targets.end(), costs.begin(), [](auto& target) { return target.weight; });
    return costs;
}

SightCosts SightTargets::costsFrom(const Rays& rays, vec3 capture, int resolution) const {
    SightCosts costs = unseen();
    tbb::parallel_for(tbb::blocked_range<size_t>(0, targets.size(), 256), [&](const auto& range) {
        for (size_t i = range.begin(); i < range.end(); ++i) {
            const auto& [point, home, full, end] = targets[i];
            if (end != nullptr && glm::dot(capture - point, end->hitNormal) <= 0) continue;
            if (!inSight(rays, capture, point, drawnSurfaces)) continue;
            costs[i] =
                end == nullptr ? 0 : std::min(full, endPart * end->weight * end->errorOfTexels(capture, resolution));
        }
    });
    return costs;
}

SightCosts SightTargets::costsOf(const Rays& rays, const Probe& probe, int resolution) const {
    SightCosts costs = costsFrom(rays, probe.capture, resolution);
    const TurnedBox box = TurnedBox::of(probe);
    for (size_t i = 0; i < targets.size(); ++i) {
        if (box.outside(targets[i].home) > 0.05f * smallest(box.size)) costs[i] = targets[i].weight;
    }
    return costs;
}

std::vector<SightTargets> sightTargets(const Survey& survey, const std::vector<TurnedBox>& boxes, size_t most,
                                       Sharing sharing) {
    const BoxIndex index(boxes);
    std::vector<SightTargets> all(boxes.size());
    const auto add = [&](const SightTarget& target, float weight) {
        std::vector<int> holders = index.holding(target.home);
        if (sharing == Sharing::smallestBox && holders.size() > 1) {
            // A point on a shared wall goes to the box that it is really in.
            const auto rank = [&](int i) {
                const float outside = boxes[i].outside(target.home) - 0.004f * boxes[i].size.y;
                return std::pair(std::max(outside, 0.0f), boxes[i].volume());
            };
            holders = {
                *std::min_element(holders.begin(), holders.end(), [&](int a, int b) { return rank(a) < rank(b); })};
        }
        for (const int holder : holders) {
            all[holder].targets.push_back(target);
            all[holder].weight += weight;
        }
    };
    for (const Reflection& reflection : survey.reflections) {
        const bool ends = reflection.length < infinity;
        const float length = ends ? reflection.length : reflection.viewDistance;
        // What cannot be traced is guessed, some way off, which a rough surface forgives.
        const float lost = reflection.weight *
                           (ends ? reflection.errorOfOffset(0.3f * length + 0.2f * reflection.viewDistance) : 0.5f);
        for (const float fraction : wayFractions) {
            const vec3 point = reflection.ray.at(std::max(fraction, 0.01f) * length);
            add({point, point, wayPart * lost}, wayPart * reflection.weight);
        }
        const vec3 end = reflection.ray.at(ends ? length : 2 * length);
        add({end, ends ? end : reflection.point, endPart * lost, ends ? &reflection : nullptr},
            endPart * reflection.weight);
    }
    for (SightTargets& some : all) {
        if (some.targets.size() <= most) continue;
        some.kept = static_cast<float>(most) / static_cast<float>(some.targets.size());
        some.targets.resize(most);
    }
    return all;
}

float gainOver(const SightCosts& costs, const SightCosts& added) {
    float gain = 0;
    for (size_t i = 0; i < costs.size(); ++i) gain += std::max(costs[i] - added[i], 0.0f);
    return gain;
}

void lowerTo(SightCosts& costs, const SightCosts& added) {
    for (size_t i = 0; i < costs.size(); ++i) costs[i] = std::min(costs[i], added[i]);
}

}  // namespace mirrorbox
