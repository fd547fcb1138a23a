#include "app/cli/studio.h"

#include <future>

#include "app/editor/navigation.h"
#include "engine/gpu/device.h"

namespace mirrorbox {
namespace {

/// The renderer knows no file names.
void blaming(const Path& file, const std::function<void()>& job) {
    try {
        job();
    } catch (const Error& error) {
        fail("{}: {}", file.string(), error.what());
    }
}

}  // namespace

Level openAndWarn(const Arguments& arguments) {
    Level level = openLevel(arguments.scene, arguments.level);
    for (const std::string& warning : level.warnings) fmt::print(stderr, "mirrorbox: warning: {}\n", warning);
    return level;
}

Studio::Studio(const Arguments& arguments) {
    // A driver takes about as long to start as a scene does to load.
    auto starting = std::async(std::launch::async, [&] {
        return std::make_unique<gpu::Device>(gpu::DeviceOptions{.name = arguments.device});
    });
    level_ = openAndWarn(arguments);
    device_ = starting.get();
    renderer_ = std::make_unique<Renderer>(*device_, level_.scene);
    renderer_->setSky(level_.sky);
    renderer_->setCaptureShading(arguments.look.shading);
    blaming(level_.placedAutomatically ? level_.sceneFile : level_.probeFile,
            [&] { renderer_->setDocument(level_.document); });
    blaming(level_.sceneFile, [&] { renderer_->bakeStatus(); });  // It takes in the lights, which have a limit too.
}

Studio::~Studio() = default;

std::string Studio::deviceName() const {
    return device_->name();
}

Frame frameFor(const Arguments& arguments, Level& level) {
    return {.camera = chooseCamera(level, arguments.camera, arguments.from, arguments.to),
            .size = arguments.size.value_or(Frame().size),
            .msaa = arguments.msaa,
            .look = arguments.look,
            .exposure = arguments.exposure};
}

}  // namespace mirrorbox
