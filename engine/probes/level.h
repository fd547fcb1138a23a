// A scene with its probes and its sky: what every command and the editor start from.
#pragma once

#include <memory>

#include "engine/core/progress.h"
#include "engine/probes/document.h"
#include "engine/probes/shading.h"
#include "engine/probes/survey.h"
#include "engine/scene/rays.h"
#include "engine/scene/sky.h"

namespace mirrorbox {

struct LevelOptions {
    /// A file, "auto" or "none". If empty: the file beside the scene, else the scene's probe nodes, else "auto".
    std::string probes;
    Path sky;
    std::optional<int> resolution;
    std::optional<int> bounces;
    Shading shading;  ///< What automatic placement optimises for.
};

struct Level {
    Path sceneFile;
    Path probeFile;  ///< Where the document came from, or else where it belongs.
    bool placedAutomatically = false;
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const Sky> sky;
    ProbeDocument document;
    std::vector<std::string> warnings;  ///< The scene's and the probe file's, each naming its file.

    /// Ray queries in the rest pose, built on first use.
    std::shared_ptr<const Rays> rays();
    /// What measuring, fault finding and placing start from, made on first use.
    std::shared_ptr<const Survey> survey(Progress* progress = nullptr);

private:
    std::shared_ptr<const Rays> rays_;
    std::shared_ptr<const Survey> survey_;
};

/// Throws Error if the scene, the probe file or the sky cannot be loaded.
Level openLevel(const Path& sceneFile, const LevelOptions& options = {}, Progress* progress = nullptr);

/// The file that the settings name, or the built-in sky.
Sky makeSky(const SkySettings& settings);

/// The scene's first camera or, without one, a useful view: from inside if the scene is an interior.
Camera firstView(Level& level);

}  // namespace mirrorbox
