// From the document's probes to what the probe library reads.
#pragma once

#include "engine/probes/cell_grid.h"
#include "engine/probes/document.h"
#include "engine/probes/shading.h"

namespace mirrorbox {

/// Whether they reach the same points.
bool sameBox(const Probe& a, const Probe& b);

/// In falling rank, with twins side by side. A record's `cube` is its probe's index in `probes`, which come from
/// worldProbes().
std::vector<glsl::ProbeRecord> probeRecords(std::span<const Probe> probes);

/// Twins serve the same points alike, but for where they capture from.
bool areTwins(const glsl::ProbeRecord& a, const glsl::ProbeRecord& b);

/// All the points that the probe may serve.
Region reachOf(const glsl::ProbeRecord& record, Blend blend);

std::vector<Region> reachesOf(std::span<const glsl::ProbeRecord> records, Blend blend);

/// A cube's mips end at 8 texels a side, where the roughest lobe still varies smoothly.
int cubeMipCount(int resolution);

float cubeMipRoughness(int mip, int mipCount);

}  // namespace mirrorbox
