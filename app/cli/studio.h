// What the commands share: opening a level, and drawing it with no window.
#pragma once

#include "app/cli/arguments.h"
#include "engine/render/renderer.h"

namespace mirrorbox {

/// Prints the level's warnings to standard error.
Level openAndWarn(const Arguments& arguments);

/// A level on the GPU, not yet baked.
class Studio {
public:
    explicit Studio(const Arguments& arguments);
    ~Studio();

    Level& level() { return level_; }
    Renderer& renderer() { return *renderer_; }
    std::string deviceName() const;

private:
    Level level_;
    std::unique_ptr<gpu::Device> device_;
    std::unique_ptr<Renderer> renderer_;
};

/// The frame that the camera and view flags describe.
Frame frameFor(const Arguments& arguments, Level& level);

}  // namespace mirrorbox
