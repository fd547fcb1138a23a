// What a probe file holds. `unknownKeys` members are JSON objects as text (or empty), kept so that a save loses
// nothing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/core/files.h"
#include "engine/scene/pose.h"

namespace mirrorbox {

/// Given in world space or, if it rides on a `node`, in that node's space.
struct Probe {
    std::string name;
    vec3 center{0};
    vec3 size{1};  ///< Full extents.
    quat rotation = noRotation;
    vec3 capture{0};
    std::optional<float> margin;  ///< A fraction of the smallest half-extent; the document's if unset.
    bool parallax = true;
    int priority = 0;
    float intensity = 1;
    bool live = false;
    std::string note;
    std::string node;
    std::string unknownKeys;

    bool operator==(const Probe&) const = default;
};

struct SkySettings {
    Path file;  ///< Absolute in memory and relative on disk. Empty for the built-in sky.
    float intensity = 1;
    float rotation = 0;     ///< Degrees about +Y.
    float sunAzimuth = 55;  ///< Of the built-in sky, in degrees.
    float sunElevation = 38;
    std::string unknownKeys;

    bool operator==(const SkySettings&) const = default;
};

/// A point light that the probe file adds to a scene with none of its own.
struct Lamp {
    vec3 position{0};
    float intensity = 1;  ///< Candela.
    float range = 1;
    vec3 color{1};
    std::string unknownKeys;

    bool operator==(const Lamp&) const = default;
};

struct ProbeDocument {
    SkySettings sky;
    int resolution = 256;
    int bounces = 3;
    float margin = 0.2f;
    float ambient = 0;
    std::vector<Lamp> lamps;
    std::vector<std::string> exclude;
    std::vector<Probe> probes;
    std::string unknownKeys;

    bool operator==(const ProbeDocument&) const = default;
};

/// The document's probes in world space, each with its margin set. One whose node is missing stays as given.
std::vector<Probe> worldProbes(const ProbeDocument& document, const Scene& scene, const Pose& pose);

/// The margin of one of those, as a length.
inline float marginLength(const Probe& probe) {
    return probe.margin.value_or(0) * smallest(probe.size) / 2;
}

/// The reverse of worldProbes(): a world-space probe in the space of its `node`. Its margin stays as given.
Probe inNodeSpace(Probe probe, const Scene& scene, const Pose& pose);

/// `wanted` if no probe has that name, and otherwise the first free one of "wanted 2", "wanted 3" and so on.
std::string unusedProbeName(const ProbeDocument& document, const std::string& wanted);

/// For messages: `probe "hall"`, or `probe 3` for the third if it has no name.
std::string probeLabel(std::string_view name, size_t index);

}  // namespace mirrorbox
