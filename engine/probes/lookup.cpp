#include "engine/probes/lookup.h"

#include <algorithm>

#include "engine/probes/library.h"
#include "engine/probes/probe_set.h"

namespace mirrorbox {
namespace {

constexpr int cellBudget = 2048;  // Small, as a lookup is made for each placement that is tried.

}  // namespace

struct ProbeLookup::State : glsl::Library {
    Shading shading;
    std::vector<bool> excluded;
    float skyDistance = 0;

    glsl::ProbeQuery query(vec3 point, vec3 normal, vec3 ray) const {
        return {.point = point,
                .normal = normal,
                .ray = ray,
                .tier = static_cast<int>(shading.tier),
                .lod = static_cast<int>(shading.lod),
                .blend = static_cast<int>(shading.blend),
                .parallax = static_cast<int>(shading.parallax)};
    }

    Tap tap(const glsl::ProbeQuery& asked, const glsl::ProbeRecord& probe, float share, float reach) {
        return {.probe = probe.cube,
                .share = share,
                .direction = glm::normalize(tapAt(asked, probe.capture, reach).direction),
                .target = asked.point + (reach > 0 ? std::min(reach, skyDistance) : skyDistance) * asked.ray};
    }
};

ProbeLookup::ProbeLookup(const Rays& rays, std::span<const Probe> probes, Shading shading, std::vector<bool> excluded)
    : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.shading = shading;
    state.excluded = std::move(excluded);
    state.skyDistance = 1000 * glm::length(rays.bounds().size());
    state.set.probes = probeRecords(probes);
    state.set.count = static_cast<int>(probes.size());
    state.lists = listByCell(reachesOf(state.set.probes, shading.blend), cellBudget);
    if (probes.empty()) state.set.probes.emplace_back();
    const RayFilter filter{.backFaces = false, .skipNodes = &state.excluded};
    state.planeAlong = [&rays, filter, far = state.skyDistance](vec3 capture, vec3 direction) {
        direction = glm::normalize(direction);
        const std::optional<Hit> hit = rays.trace({capture, direction}, infinity, filter);
        if (!hit) return direction / far;
        return hit->faceNormal / std::min(hit->distance * glm::dot(hit->faceNormal, direction), -1e-12f);
    };
}

ProbeLookup::~ProbeLookup() = default;

Coverage ProbeLookup::coverage(vec3 point, vec3 normal) const {
    State& state = *state_;
    Coverage coverage{.sky = 0};
    for (ivec2 entries = state.candidatesAt(point); entries.x < entries.y; ++entries.x) {
        const glsl::ProbeRecord& probe = state.set.probes[state.candidate(entries.x)];
        const float weight = state.boxWeight(probe, point);
        if (weight > 0) coverage.probes.push_back({probe.cube, weight, state.visibility(probe, point, normal)});
    }

    const glsl::ProbeQuery query = state.query(point, normal, normal);
    State::BlendWalk walk = state.beginBlend(query);
    do {
        walk = state.stepBlend(walk, query);
        const glsl::ProbeRecord& probe = walk.at.probe;
        if (probe.cube == glsl::skyCube) {
            coverage.sky = walk.at.weight;
        } else if (walk.at.weight > 0) {
            auto found = std::find_if(coverage.probes.begin(), coverage.probes.end(),
                                      [&](const ProbeShare& share) { return share.probe == probe.cube; });
            if (found == coverage.probes.end()) {
                found = coverage.probes.insert(found, {probe.cube, 0, state.visibility(probe, point, normal)});
            }
            found->share = walk.at.weight;
            coverage.nearestFallback = walk.at.fallback;
        }
    } while (state.walking(walk.at));

    coverage.sky /= walk.at.total;
    for (ProbeShare& share : coverage.probes) share.share /= walk.at.total;
    std::stable_sort(coverage.probes.begin(), coverage.probes.end(),
                     [](const ProbeShare& a, const ProbeShare& b) { return a.share > b.share; });
    return coverage;
}

std::vector<Tap> ProbeLookup::reflect(vec3 point, vec3 normal, vec3 reflected) const {
    State& state = *state_;
    const glsl::ProbeQuery query = state.query(point, normal, reflected);
    std::vector<Tap> taps;
    State::TraceStart start = state.noTrace();
    State::BlendWalk walk = state.beginBlend(query);
    do {
        walk = state.stepBlend(walk, query);
        const glsl::ProbeRecord& probe = walk.at.probe;
        const float traced = state.tracedPart(query, probe);
        start = state.withTraced(start, walk.at, traced);
        if (probe.cube != glsl::skyCube && walk.at.weight > 0 && traced < 1) {
            taps.push_back(state.tap(query, probe, walk.at.weight, state.boxReach(query, probe)));
        }
    } while (state.walking(walk.at));

    if (start.weight > 0) {
        const auto add = [&](const State::ProbeHit& hit, float part) {
            if (hit.probe >= 0 && part > 0)
                taps.push_back(state.tap(query, state.set.probes[hit.probe], start.weight * part, hit.reach));
        };
        const State::ProbeHits hits = state.traceProbes(query, start.probe);
        add(hits.end, 1 - hits.grazedShare);
        add(hits.grazed, hits.grazedShare);
    }
    for (Tap& tap : taps) tap.share /= walk.at.total;
    return taps;
}

}  // namespace mirrorbox
