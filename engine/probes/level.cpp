#include "engine/probes/level.h"

#include <bit>
#include <set>

#include "engine/probes/default_light.h"
#include "engine/probes/place.h"
#include "engine/probes/probe_file.h"
#include "engine/probes/probe_nodes.h"
#include "engine/scene/gltf.h"

namespace mirrorbox {
namespace {

/// A broken link counts, so that it is reported and not silently passed over.
bool present(const Path& file) {
    std::error_code error;
    return std::filesystem::exists(std::filesystem::symlink_status(file, error));
}

void applyOverrides(const LevelOptions& options, ProbeDocument& document) {
    if (!options.sky.empty()) document.sky.file = std::filesystem::absolute(options.sky).lexically_normal();
    document.resolution = options.resolution.value_or(document.resolution);
    document.bounces = options.bounces.value_or(document.bounces);
    if (document.resolution < limits::minResolution || document.resolution > limits::maxResolution ||
        !std::has_single_bit(static_cast<unsigned>(document.resolution))) {
        fail("the resolution must be a power of two from {} to {}, not {}", limits::minResolution,
             limits::maxResolution, document.resolution);
    }
    if (document.bounces < 1 || document.bounces > limits::bounces) {
        fail("the bounces must be from 1 to {}, not {}", limits::bounces, document.bounces);
    }
}

void warnOfMissingNodes(Level& level) {
    std::set<std::string_view> nodes;
    for (const Node& node : level.scene->nodes) nodes.insert(node.name);
    const auto check = [&](const std::string& place, const std::string& name) {
        if (nodes.contains(name)) return;
        level.warnings.push_back(
            fmt::format("{}: {}: the scene has no node named \"{}\"", level.probeFile.string(), place, name));
    };
    for (const std::string& name : level.document.exclude) check("\"exclude\"", name);
    for (size_t i = 0; i < level.document.probes.size(); ++i) {
        const Probe& probe = level.document.probes[i];
        if (!probe.node.empty()) check(probeLabel(probe.name, i), probe.node);
    }
}

}  // namespace

std::shared_ptr<const Rays> Level::rays() {
    if (!rays_) {
        // The deleter holds the scene, for a thread that still traces after the level has gone.
        rays_.reset(new Rays(*scene, restPose(*scene)), [held = scene](const Rays* rays) { delete rays; });
    }
    return rays_;
}

std::shared_ptr<const Survey> Level::survey(Progress* progress) {
    if (!survey_) survey_ = surveyScene(rays(), progress);
    return survey_;
}

Level openLevel(const Path& sceneFile, const LevelOptions& options, Progress* progress) {
    Level level;
    level.sceneFile = sceneFile;
    const bool named = !options.probes.empty() && options.probes != "auto" && options.probes != "none";
    level.probeFile = named ? Path(options.probes) : probeFileFor(sceneFile);
    const bool hasFile = named || present(level.probeFile);
    if (hasFile) level.document = loadProbeFile(level.probeFile, &level.warnings);

    level.scene = std::make_shared<const Scene>(loadGltf(sceneFile, progress));
    for (const std::string& warning : level.scene->warnings) {
        level.warnings.push_back(fmt::format("{}: {}", sceneFile.string(), warning));
    }
    bool given = hasFile;
    if (auto embedded = hasFile ? std::nullopt : readProbeNodes(*level.scene, sceneFile, level.warnings)) {
        level.document = std::move(*embedded);
        given = true;
    }
    applyOverrides(options, level.document);
    level.sky = std::make_shared<const Sky>(makeSky(level.document.sky));

    if (!given) addDefaultLight(*level.survey(progress), level.document);
    if (options.probes == "none") {
        level.document.probes.clear();
    } else if (options.probes == "auto" || !given) {
        level.document = placeProbes(*level.survey(progress), level.document, {.shading = options.shading}, progress);
        level.placedAutomatically = true;
    }
    warnOfMissingNodes(level);
    return level;
}

Sky makeSky(const SkySettings& settings) {
    return settings.file.empty() ? builtInSky(settings.sunAzimuth, settings.sunElevation) : loadSky(settings.file);
}

}  // namespace mirrorbox
