#include "engine/probes/place.h"

#include <tbb/parallel_for.h>

#include "engine/probes/box_index.h"
#include "engine/probes/measure.h"
#include "engine/probes/planner.h"
#include "engine/probes/sampling.h"
#include "engine/probes/surroundings.h"

namespace mirrorbox {
namespace {

// The least that a further probe must lower the error of a typical room by.
constexpr float worthAdding = 0.03f;
constexpr float worthAddingToBoxes = 0.005f;  // With box projection no probe gains much, and none slows a trace.
constexpr float worthItsBudget = 0.0003f;

/// The open air, if a good part of the reflections start there and show something other than the sky. Unless
/// `thorough`, only those in the ground count, since an object on its own looks best under the plain sky.
std::optional<Zone> outdoorZone(const Survey& survey, bool thorough) {
    const BoxIndex rooms(boxesOf(survey.rooms));
    std::array<std::vector<float>, 3> coordinates;
    size_t inGround = 0;
    for (const Reflection& reflection : survey.reflections) {
        if (reflection.length == infinity || !rooms.holding(reflection.point).empty()) continue;
        inGround += reflection.normal.y > 0.95f ? 1 : 0;
        for (int axis = 0; axis < 3; ++axis) {
            coordinates[axis].push_back(reflection.point[axis]);
            coordinates[axis].push_back(reflection.hitPoint()[axis]);
        }
    }
    const size_t count = coordinates[0].size() / 2;
    if (count <= survey.reflections.size() / (survey.rooms.empty() ? 200 : 8)) return std::nullopt;
    if (!thorough && 3 * inGround < count) return std::nullopt;
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        bounds.low[axis] = quantile(coordinates[axis], 0.02f);
        bounds.high[axis] = quantile(coordinates[axis], 0.98f);
    }
    const float slack = 0.15f * largest(bounds.size());
    bounds.high += slack;
    bounds.low -= vec3(slack, 0.02f * slack, slack);
    return Zone{.box = {bounds.center(), bounds.size()}, .middle = bounds.center(), .outdoors = true};
}

/// Moves out the sides of the zones' boxes to take in the window reveals and shallow niches that the sky would
/// otherwise light. This suits a blend that respects walls, where a box that reaches into one does no harm.
void takeInNiches(const Rays& rays, std::vector<Zone>& zones, const ProbeDocument& document) {
    std::vector<Probe> probes;
    for (const Zone& zone : zones) probes.emplace_back(probeFilling(zone.box, zone.middle)).margin = document.margin;
    const ProbeLookup lookup(rays, probes, {});
    tbb::parallel_for(size_t{0}, zones.size(), [&](size_t index) {
        TurnedBox& box = zones[index].box;
        const float deepest = 0.9f * allowedMisfit(box);
        Bounds local{-box.size / 2.0f, box.size / 2.0f};
        constexpr int directions = 1500;
        for (int i = 0; i < directions; ++i) {
            const vec3 from = zones[index].middle;
            const auto hit = rays.trace({from, spreadDirection(i, directions)}, infinity, solidSurfaces);
            const float outside = hit ? box.outside(hit->position) : 0;
            if (outside < 0.1f * deepest || outside > deepest) continue;
            if (lookup.coverage(hit->position, hit->faceNormal).sky > 0.2f) local.add(box.toLocal(hit->position));
        }
        box.center += box.rotation * local.center();
        box.size = local.size();
    });
}

/// Whether the probes' boxes hold nearly all of the room, and one of them is captured in it.
bool served(const Room& room, const std::vector<Probe>& probes, const BoxIndex& index) {
    constexpr int points = 50;
    int covered = 0;
    for (int i = 0; i < points; ++i) covered += index.holding(room.box.at(spreadInCube(i))).empty() ? 0 : 1;
    return covered >= 0.8f * points &&
           std::any_of(probes.begin(), probes.end(), [&](auto& probe) { return room.box.contains(probe.capture); });
}

/// Adds whichever zone's proposal gains most, while there is budget and the gain is worth a probe.
void spend(Planner& planner, const PlanningBrief& brief, int budget, Progress* progress) {
    if (budget <= 0) return;
    double weight = 0;
    for (const Reflection& reflection : brief.survey.reflections) weight += reflection.weight;
    const auto zones = static_cast<float>(brief.zones.size());
    const float unasked = brief.shading.parallax == Parallax::depth ? worthAdding : worthAddingToBoxes;
    const float least = (brief.thorough ? worthItsBudget : unasked) * static_cast<float>(weight) / zones;

    std::vector<float> gains;
    for (size_t zone = 0; zone < brief.zones.size(); ++zone) {
        report(progress, "Looking for blind spots", static_cast<float>(zone) / zones);
        gains.push_back(planner.propose(zone));
    }
    for (int added = 0; added < budget; ++added) {
        report(progress, "Adding probes", static_cast<float>(added) / static_cast<float>(budget));
        const auto best = std::max_element(gains.begin(), gains.end());
        if (*best <= least) return;
        const auto zone = static_cast<size_t>(best - gains.begin());
        planner.accept(zone);
        if (added + 1 < budget) *best = planner.propose(zone);
    }
}

void addNamed(ProbeDocument& document, std::vector<Probe> probes, const std::string& name) {
    for (size_t i = 0; i < probes.size(); ++i) {
        probes[i].name = unusedProbeName(document, i == 0 ? name : fmt::format("{}.{}", name, i + 1));
        document.probes.push_back(std::move(probes[i]));
    }
}

}  // namespace

bool Zone::admits(const Rays& rays, vec3 capture, bool first) const {
    const vec3 at = glm::abs(box.toLocal(capture)) / box.size;
    if (largest(at) > 0.49f || (first && at.y > 0.16f)) return false;
    const Surroundings around = lookAround(rays, capture, 24);
    // Against a larger box, so as to stay well clear of what counts as a fault.
    const TurnedBox wider{box.center, 1.3f * box.size, box.rotation};
    return around.backs < 0.2f && around.nearest > (first ? 0.14f : 0.06f) * smallest(box.size) &&
           around.typical > 0.1f * smallest(box.size) && !shutIn(rays, capture, outdoors ? nullptr : &wider);
}

ProbeDocument placeProbes(const Survey& survey, ProbeDocument document, const PlaceOptions& options,
                          Progress* progress) {
    if (!options.keep) document.probes.clear();
    const Rays& rays = *survey.rays;
    PlanningBrief brief{
        survey, document, options.shading, {}, worldProbes(document, rays.scene(), rays.pose()), options.count > 0};
    for (const Room& room : survey.rooms) brief.zones.push_back({room.box, room.middle});
    if (options.shading.blend == Blend::visible) takeInNiches(rays, brief.zones, document);
    if (const std::optional<Zone> zone = outdoorZone(survey, brief.thorough)) brief.zones.push_back(*zone);
    if (brief.zones.empty()) return document;
    const auto planner = options.shading.parallax == Parallax::depth ? sightPlanner(brief) : boxPlanner(brief);

    const int most = static_cast<int>(limits::probes);
    int budget = (options.count > 0 ? std::min(options.count, most) : most) - static_cast<int>(brief.kept.size());
    const BoxIndex keptIndex(boxesOf(brief.kept));
    for (size_t i = 0; i < survey.rooms.size() && budget > 0; ++i) {
        report(progress, "Fitting probes", static_cast<float>(i) / static_cast<float>(survey.rooms.size()));
        if (served(survey.rooms[i], brief.kept, keptIndex)) continue;
        planner->open(i);
        --budget;
    }
    if (brief.zones.back().outdoors && brief.kept.empty() && budget > 0 && planner->propose(survey.rooms.size()) > 0) {
        planner->accept(survey.rooms.size());
        --budget;
    }
    // Each probe costs time to bake, so without a budget the extra ones stay few.
    spend(*planner, brief, brief.thorough ? budget : std::min(budget, 3 + static_cast<int>(survey.rooms.size()) / 8),
          progress);

    const int rounds = brief.thorough ? 2 : 1;
    for (size_t step = 0; step < rounds * brief.zones.size(); ++step) {
        report(progress, "Moving probes", static_cast<float>(step) / static_cast<float>(rounds * brief.zones.size()));
        planner->refine(step % brief.zones.size());
    }

    ProbeDocument placed = document;
    for (size_t i = 0; i < survey.rooms.size(); ++i)
        addNamed(placed, planner->probes(i), fmt::format("room {}", i + 1));
    if (!brief.zones.back().outdoors) return placed;

    // The sky serves the open air well, and probes there must measure clearly better to be worth having.
    ProbeDocument withOutdoors = placed;
    addNamed(withOutdoors, planner->probes(survey.rooms.size()), "outdoors");
    const float without = measure(survey, placed, options.shading, progress).error;
    const float gain = without - measure(survey, withOutdoors, options.shading, progress).error;
    return gain > (brief.thorough ? 0 : 0.3f * without) ? withOutdoors : placed;
}

}  // namespace mirrorbox
