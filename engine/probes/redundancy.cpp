#include "engine/probes/redundancy.h"

#include "engine/probes/sampling.h"
#include "engine/probes/surroundings.h"

namespace mirrorbox {
namespace {

/// Below this fall in the error within its box, a probe adds nothing. Placement asks several times as much.
constexpr float negligibleGain = 0.00005f;

}  // namespace

bool reachesNoSurface(const Rays& rays, const Probe& probe) {
    constexpr int tries = 512;
    const TurnedBox box = TurnedBox::of(probe);
    const float margin = marginLength(probe) + 4 * rays.epsilon();
    for (int i = 0; i < tries; ++i) {
        const Ray ray{box.at(0.9f * spreadInCube(i % 32)), spreadDirection(i, tries)};
        const float distance = rays.distance(ray, infinity, solidSurfaces);
        if (distance < infinity && box.outside(ray.at(distance)) <= margin) return false;
    }
    return true;
}

Redundancy::Redundancy(const Survey& survey, const std::vector<Probe>& probes, int resolution, Shading shading)
    : survey_(survey), probes_(probes), resolution_(resolution), shading_(shading) {}

/// Those that overlap the probe and that it does not outrank; none unless they cover all of its box.
std::vector<int> Redundancy::rivalsOf(int probe, const std::vector<bool>& deleted) const {
    std::vector<int> rivals;
    for (int i = 0; i < 40; ++i) {
        std::vector<int> here = index_.holding(boxes_[probe].at(0.95f * spreadInCube(i)));
        std::erase_if(here, [&](int other) {
            const int lead = probes_[probe].priority - probes_[other].priority;
            const bool nested = boxes_[probe].volume() < 0.6f * boxes_[other].volume();
            return other == probe || deleted[other] || lead > 0 || (lead == 0 && nested);
        });
        if (here.empty()) return {};
        rivals.insert(rivals.end(), here.begin(), here.end());
    }
    std::sort(rivals.begin(), rivals.end());
    rivals.erase(std::unique(rivals.begin(), rivals.end()), rivals.end());
    return rivals;
}

const SightCosts& Redundancy::costs(int box, int probe) {
    if (costsBox_ < 0 || boxes_[box] != boxes_[costsBox_]) costs_.clear();
    costsBox_ = box;
    const auto [known, fresh] = costs_.try_emplace(probe);
    if (fresh) known->second = targets_[box].costsOf(*survey_.rays, probes_[probe], resolution_);
    return known->second;
}

bool Redundancy::othersSuffice(int probe, const std::vector<bool>& deleted) {
    const std::vector<int> rivals = rivalsOf(probe, deleted);
    const vec3 capture = probes_[probe].capture;
    const auto twin = [&](int other) {
        return glm::distance(capture, probes_[other].capture) < 0.05f * smallest(probes_[probe].size) &&
               inSight(*survey_.rays, capture, probes_[other].capture);
    };
    if (std::any_of(rivals.begin(), rivals.end(), twin)) return true;
    // Box projection mixes in every capture, so there only a twin changes nothing.
    if (rivals.empty() || shading_.parallax != Parallax::depth) return false;

    if (targets_.empty()) targets_ = sightTargets(survey_, boxes_, 8000, Sharing::everyBox);
    const SightTargets& targets = targets_[probe];
    SightCosts others = targets.unseen();
    for (const int other : rivals) lowerTo(others, costs(probe, other));
    return gainOver(others, costs(probe, probe)) < negligibleGain * targets.weight * targets.kept;
}

}  // namespace mirrorbox
