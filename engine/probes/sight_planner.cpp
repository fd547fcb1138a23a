// Chooses capture points as a facility-location problem: greedy additions from a pool of candidates, then swaps. Every
// probe of a zone has the zone's box, so that any of them can take up a ray anywhere in it.
#include <numeric>

#include "engine/probes/planner.h"
#include "engine/probes/sampling.h"
#include "engine/probes/sight.h"
#include "engine/probes/surroundings.h"

namespace mirrorbox {
namespace {

struct Candidate {
    vec3 capture{0};
    SightCosts costs;
};

class ZonePlan {
public:
    ZonePlan(const PlanningBrief& brief, size_t index, SightTargets targets)
        : brief_(brief), zone_(brief.zones[index]), targets_(std::move(targets)), random_(index) {
        base_ = targets_.unseen();
        for (const Probe& probe : brief.kept) {
            if (!TurnedBox::of(probe).mayTouch(zone_.box)) continue;
            lowerTo(base_, targets_.costsOf(rays(), probe, brief.document.resolution));
        }
    }

    void open() {
        pool_.push_back(candidateAt(zone_.middle));
        for (int i = 1; i < (brief_.thorough ? 24 : 12); ++i) {
            consider(zone_.box.at(spreadInCube(i) * vec3(0.7f, 0.3f, 0.7f)), true);
        }
        chosen_.push_back(pool_[bestIn(base_, true)]);
        opened_ = true;
    }

    float propose() {
        const SightCosts costs = costsWithout(chosen_.size());
        aimAtGaps(costs, brief_.thorough ? 20 : 8);
        if (pool_.empty()) return 0;
        proposal_ = pool_[bestIn(costs, false)];
        nudge(proposal_, costs, false, brief_.thorough ? 8 : 3);
        return gainOver(costs, proposal_.costs) / targets_.kept;
    }

    void accept() { chosen_.push_back(proposal_); }

    void refine() {
        for (size_t i = 0; i < chosen_.size(); ++i) {
            const bool first = opened_ && i == 0;
            const SightCosts others = costsWithout(i);
            pool_.push_back(chosen_[i]);
            chosen_[i] = pool_[bestIn(others, first)];
            if (brief_.thorough) nudge(chosen_[i], others, first, 10);
        }
    }

    std::vector<Probe> probes() const {
        std::vector<Probe> probes;
        for (const Candidate& one : chosen_) probes.push_back(probeFilling(zone_.box, one.capture));
        return probes;
    }

private:
    const Rays& rays() const { return *brief_.survey.rays; }

    Candidate candidateAt(vec3 capture) const {
        return {capture, targets_.costsFrom(rays(), capture, brief_.document.resolution)};
    }

    void consider(vec3 capture, bool first) {
        if (zone_.admits(rays(), capture, first)) pool_.push_back(candidateAt(capture));
    }

    SightCosts costsWithout(size_t skipped) const {
        SightCosts costs = base_;
        for (size_t i = 0; i < chosen_.size(); ++i) {
            if (i != skipped) lowerTo(costs, chosen_[i].costs);
        }
        return costs;
    }

    /// A first capture is drawn to the middle, which settles ties as an artist would.
    float merit(const Candidate& candidate, const SightCosts& others, bool first) const {
        const float offCenter = glm::distance(candidate.capture, zone_.middle) / largest(zone_.box.size);
        return gainOver(others, candidate.costs) - (first ? 0.04f * targets_.weight * targets_.kept * offCenter : 0);
    }

    size_t bestIn(const SightCosts& others, bool first) const {
        size_t best = 0;
        float most = -infinity;
        for (size_t i = 0; i < pool_.size(); ++i) {
            const float value = merit(pool_[i], others, first);
            if (value <= most || (first && i > 0 && !zone_.admits(rays(), pool_[i].capture, true))) continue;
            std::tie(best, most) = std::pair(i, value);
        }
        return best;
    }

    /// Adds candidates that see targets picked by their remaining cost: this is what finds the place under a table.
    void aimAtGaps(const SightCosts& costs, int count) {
        constexpr size_t poolSize = 120;
        if (pool_.size() > poolSize) {
            std::vector<float> gains;
            for (const Candidate& one : pool_) gains.push_back(gainOver(costs, one.costs));
            const float least = quantile(gains, 0.4f);
            pool_.erase(std::remove_if(pool_.begin() + 1, pool_.end(),
                                       [&](const Candidate& one) { return gainOver(costs, one.costs) <= least; }),
                        pool_.end());
        }
        std::vector<float> sums(costs.size());
        std::partial_sum(costs.begin(), costs.end(), sums.begin());
        const size_t wanted = pool_.size() + count;
        for (int tries = 0; tries < 6 * count && pool_.size() < wanted && !sums.empty(); ++tries) {
            const auto pick = std::upper_bound(sums.begin(), sums.end() - 1, random_.next() * sums.back());
            const SightTarget& target = targets_.targets[pick - sums.begin()];
            const vec3 normal = target.end != nullptr ? target.end->hitNormal : vec3(0);
            const Ray ray{target.point + 4 * rays().epsilon() * normal,
                          glm::normalize(0.9f * normal + random_.direction())};
            const float free = std::min(rays().distance(ray, infinity, solidSurfaces), 0.6f * largest(zone_.box.size));
            consider(ray.at(random_.between(0.3f, 0.9f) * free), false);
        }
    }

    /// Hill climbing, in shrinking steps.
    void nudge(Candidate& candidate, const SightCosts& others, bool first, int steps) {
        for (int step = 0; step < steps; ++step) {
            const float stride = glm::mix(0.6f, 0.15f, static_cast<float>(step) / static_cast<float>(steps));
            const vec3 capture = candidate.capture + stride * smallest(zone_.box.size) * random_.inCube();
            if (!zone_.admits(rays(), capture, first)) continue;
            Candidate moved = candidateAt(capture);
            if (merit(moved, others, first) > merit(candidate, others, first)) candidate = std::move(moved);
        }
    }

    const PlanningBrief& brief_;
    const Zone& zone_;
    SightTargets targets_;
    SeededRandom random_;
    SightCosts base_;  ///< With the kept probes alone.
    std::vector<Candidate> pool_;
    std::vector<Candidate> chosen_;
    Candidate proposal_;
    bool opened_ = false;
};

class SightPlanner : public Planner {
public:
    explicit SightPlanner(const PlanningBrief& brief) {
        std::vector<SightTargets> targets =
            sightTargets(brief.survey, boxesOf(brief.zones), brief.thorough ? 12'000 : 3000, Sharing::smallestBox);
        plans_.reserve(targets.size());
        for (size_t i = 0; i < targets.size(); ++i) plans_.emplace_back(brief, i, std::move(targets[i]));
    }

    void open(size_t zone) override { plans_[zone].open(); }
    float propose(size_t zone) override { return plans_[zone].propose(); }
    void accept(size_t zone) override { plans_[zone].accept(); }
    void refine(size_t zone) override { plans_[zone].refine(); }
    std::vector<Probe> probes(size_t zone) const override { return plans_[zone].probes(); }

private:
    std::vector<ZonePlan> plans_;
};

}  // namespace

std::unique_ptr<Planner> sightPlanner(const PlanningBrief& brief) {
    return std::make_unique<SightPlanner>(brief);
}

}  // namespace mirrorbox
