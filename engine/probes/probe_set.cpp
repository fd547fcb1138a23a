#include "engine/probes/probe_set.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "engine/probes/library.h"
#include "engine/probes/turned_box.h"

namespace mirrorbox {
namespace {

static_assert(limits::probes <= glsl::probeCapacity);
static_assert(sizeof(glsl::ProbeRecord) == 96);
static_assert(int(Tier::nearest) == glsl::tierNearest && int(Tier::covers) == glsl::tierCovers &&
              int(Lod::bias) == glsl::lodBias && int(Blend::equal) == glsl::blendEqual &&
              int(Parallax::box) == glsl::parallaxBox && int(Parallax::none) == glsl::parallaxNone);

glsl::Library formulas;  // For those of its functions that use no hook.

float volume(const Probe& probe) {
    return TurnedBox::of(probe).volume();
}

/// Clearly smaller, and inside but for the slack of boxes that share a floor or a wall.
bool nestedIn(const Probe& inner, const Probe& outer) {
    const vec3 offset = inner.center - outer.center;
    if (volume(inner) > 0.6f * volume(outer) || 4 * glm::dot(offset, offset) > glm::dot(outer.size, outer.size)) {
        return false;
    }
    const quat outerFromWorld = glm::conjugate(outer.rotation);
    const Bounds box =
        Bounds{-0.4f * inner.size, 0.4f * inner.size}.transformed(glm::mat4_cast(outerFromWorld * inner.rotation));
    return largest(glm::abs(outerFromWorld * offset) + box.high - outer.size / 2.0f) <= 0;
}

/// For each probe, how many boxes deep it lies.
std::vector<int> nestingDepths(std::span<const Probe> probes) {
    std::vector<size_t> order(probes.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](size_t a, size_t b) { return volume(probes[a]) > volume(probes[b]); });
    std::vector<int> depths(probes.size());
    for (size_t i = 0; i < order.size(); ++i) {
        for (size_t j = 0; j < i; ++j) {
            if (depths[order[j]] >= depths[order[i]] && nestedIn(probes[order[i]], probes[order[j]])) {
                depths[order[i]] = depths[order[j]] + 1;
            }
        }
    }
    return depths;
}

}  // namespace

bool sameBox(const Probe& a, const Probe& b) {
    return a.center == b.center && a.size == b.size && a.rotation == b.rotation && a.margin == b.margin;
}

std::vector<glsl::ProbeRecord> probeRecords(std::span<const Probe> probes) {
    std::vector<glsl::ProbeRecord> records;
    for (const Probe& probe : probes) {
        const mat3 axes = glm::mat3_cast(glm::normalize(probe.rotation));
        records.push_back(
            {.axisX = axes[0],
             .margin = formulas.marginLength(probe.margin.value_or(ProbeDocument().margin), probe.size / 2.0f),
             .axisY = axes[1],
             .intensity = probe.intensity,
             .axisZ = axes[2],
             .cube = static_cast<int>(records.size()),
             .center = probe.center,
             .parallax = probe.parallax ? 1 : 0,
             .halfSize = probe.size / 2.0f,
             .capture = probe.capture,
             .box = static_cast<int>(
                 std::find_if(probes.begin(), probes.end(), [&](auto& other) { return sameBox(other, probe); }) -
                 probes.begin())});
    }
    const std::vector<int> depths = nestingDepths(probes);
    const auto key = [&](const glsl::ProbeRecord& r) { return std::pair(probes[r.cube].priority, depths[r.cube]); };
    const auto order = [&](const glsl::ProbeRecord& r) { return std::tuple(key(r), -r.box, r.intensity); };
    std::stable_sort(records.begin(), records.end(), [&](const auto& a, const auto& b) { return order(a) > order(b); });
    for (size_t i = records.size(); i-- > 1;) {
        records[i - 1].rank = records[i].rank + (key(records[i - 1]) == key(records[i]) ? 0 : 1);
    }
    return records;
}

bool areTwins(const glsl::ProbeRecord& a, const glsl::ProbeRecord& b) {
    return a.box == b.box && a.rank == b.rank && a.intensity == b.intensity;
}

Region reachOf(const glsl::ProbeRecord& record, Blend blend) {
    const float bridge = blend == Blend::visible ? formulas.bridgeLength(record.halfSize) : 0;
    return {record.center, mat3(record.axisX, record.axisY, record.axisZ), record.halfSize,
            std::max(record.margin, bridge)};
}

std::vector<Region> reachesOf(std::span<const glsl::ProbeRecord> records, Blend blend) {
    std::vector<Region> regions;
    for (const glsl::ProbeRecord& record : records) regions.push_back(reachOf(record, blend));
    for (size_t i = records.size(); i-- > 1;) {
        if (areTwins(records[i - 1], records[i])) regions[i - 1].twinsAfter = regions[i].twinsAfter + 1;
    }
    return regions;
}

int cubeMipCount(int resolution) {
    return std::countr_zero(static_cast<unsigned>(resolution)) - 2;
}

float cubeMipRoughness(int mip, int mipCount) {
    return formulas.mipRoughness(mip, mipCount);
}

}  // namespace mirrorbox
