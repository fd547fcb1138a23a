// Plans for box projection, where a lookup is cheap enough to judge every trial by the measured error itself. A further
// probe either shares the zone's box, and is averaged in, or has a part of it.
#include <tbb/parallel_for.h>

#include <numeric>

#include "engine/probes/box_index.h"
#include "engine/probes/planner.h"
#include "engine/probes/sampling.h"

namespace mirrorbox {
namespace {

class BoxPlanner : public Planner {
public:
    explicit BoxPlanner(const PlanningBrief& brief) : brief_(brief), plans_(brief.zones.size()) {
        // A probe's margin reaches past its box, so it answers for what it does next door too.
        std::vector<TurnedBox> reaches = boxesOf(brief.zones);
        for (TurnedBox& box : reaches) box.size += brief.document.margin * smallest(box.size);
        const BoxIndex index(reaches);
        for (const Reflection& reflection : brief.survey.reflections) {
            for (const int zone : index.holding(reflection.point)) {
                Plan& plan = plans_[zone];
                plan.seen += 1;
                if (plan.reflections.size() < (brief.thorough ? 5000 : 2500)) plan.reflections.push_back(&reflection);
            }
        }
    }

    void open(size_t zone) override {
        Probe probe = probeFilling(brief_.zones[zone].box, brief_.zones[zone].middle);
        climb(zone, probe, true, brief_.thorough ? 40 : 24);
        plans_[zone].probes.push_back(probe);
        plans_[zone].opened = true;
    }

    float propose(size_t zone) override {
        Plan& plan = plans_[zone];
        const Zone& space = brief_.zones[zone];
        if (plan.reflections.empty()) return 0;
        float least = infinity;
        for (int trial = 0; trial < (brief_.thorough ? 24 : 8); ++trial) {
            const vec3 part =
                trial % 2 == 0 ? vec3(1) : vec3{plan.random.between(0.25f, 1), 1, plan.random.between(0.25f, 1)};
            const TurnedBox box{space.box.at(glm::round(2.0f * plan.random.inCube()) * 0.5f * (1.0f - part)),
                                space.box.size * part, space.box.rotation};
            const Probe probe = probeFilling(box, box.at(0.6f * plan.random.inCube()));
            if (!space.admits(rays(), probe.capture, false)) continue;
            const float error = errorWith(zone, &probe);
            if (error < least) std::tie(least, plan.proposal) = std::pair(error, probe);
        }
        if (least == infinity) return 0;
        return errorWith(zone, nullptr) - climb(zone, plan.proposal, false, brief_.thorough ? 24 : 8);
    }

    void accept(size_t zone) override { plans_[zone].probes.push_back(plans_[zone].proposal); }

    void refine(size_t zone) override {
        std::vector<Probe>& probes = plans_[zone].probes;
        for (size_t i = 0; i < probes.size(); ++i) {
            Probe probe = probes[i];
            probes.erase(probes.begin() + static_cast<ptrdiff_t>(i));
            float least = climb(zone, probe, plans_[zone].opened && i == 0, brief_.thorough ? 24 : 12);
            // A narrower margin leaks less through walls, but leaves more of each doorway to the sky.
            for (const float part : {0.5f, 0.25f}) {
                Probe trial = probe;
                trial.margin = part * brief_.document.margin;
                const float error = errorWith(zone, &trial);
                if (error < 0.995f * least) std::tie(least, probe) = std::pair(error, trial);
            }
            probes.insert(probes.begin() + static_cast<ptrdiff_t>(i), probe);
        }
    }

    std::vector<Probe> probes(size_t zone) const override { return plans_[zone].probes; }

private:
    struct Plan {
        std::vector<const Reflection*> reflections;
        float seen = 0;  ///< How many there were to choose those from.
        std::vector<Probe> probes;
        Probe proposal;
        bool opened = false;
        SeededRandom random{0};
    };

    const Rays& rays() const { return *brief_.survey.rays; }

    /// The zone's error under the probes so far and `trial`, which may be null.
    float errorWith(size_t zone, const Probe* trial) const {
        const Plan& plan = plans_[zone];
        if (plan.reflections.empty()) return 0;
        std::vector<Probe> near;
        const auto add = [&](const Probe& probe) {
            if (!TurnedBox::of(probe).mayTouch(brief_.zones[zone].box)) return;
            near.emplace_back(probe).margin = probe.margin.value_or(brief_.document.margin);
        };
        std::for_each(brief_.kept.begin(), brief_.kept.end(), add);
        for (const Plan& other : plans_) std::for_each(other.probes.begin(), other.probes.end(), add);
        if (trial != nullptr) add(*trial);

        const ReflectionJudge judge(rays(), brief_.document, std::move(near), brief_.shading);
        std::vector<float> errors(plan.reflections.size());
        tbb::parallel_for(tbb::blocked_range<size_t>(0, errors.size(), 64), [&](const auto& range) {
            for (size_t i = range.begin(); i < range.end(); ++i) {
                errors[i] = plan.reflections[i]->weight * judge.error(*plan.reflections[i]);
            }
        });
        return std::accumulate(errors.begin(), errors.end(), 0.0f) * plan.seen / static_cast<float>(errors.size());
    }

    /// Moves the capture point downhill in shrinking random steps, and returns the error there.
    float climb(size_t zone, Probe& probe, bool first, int steps) {
        const TurnedBox box = TurnedBox::of(probe);
        float least = errorWith(zone, &probe);
        for (int step = 0; step < steps; ++step) {
            const float stride = glm::mix(0.7f, 0.1f, static_cast<float>(step) / static_cast<float>(steps));
            Probe trial = probe;
            trial.capture = rounded(probe.capture + box.rotation * (stride * box.size * plans_[zone].random.inCube()),
                                    smallest(box.size));
            // Box projection gains much from a capture near what reflects, so even the first may be low.
            if (!box.contains(trial.capture) || !brief_.zones[zone].admits(rays(), trial.capture, false)) continue;
            const float error = errorWith(zone, &trial);
            if (error < (first ? 0.997f : 1) * least) std::tie(least, probe) = std::pair(error, trial);
        }
        return least;
    }

    const PlanningBrief& brief_;
    std::vector<Plan> plans_;
};

}  // namespace

std::unique_ptr<Planner> boxPlanner(const PlanningBrief& brief) {
    return std::make_unique<BoxPlanner>(brief);
}

}  // namespace mirrorbox
