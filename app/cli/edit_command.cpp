#include "app/cli/commands.h"
#include "app/editor/demos.h"

namespace mirrorbox {
namespace {

/// In the current folder, and never the name of a file that is already there.
Path freePictureName(const Path& scene) {
    Path name = scene.stem().concat(".png");
    for (int n = 2; std::filesystem::exists(name); ++n) name = scene.stem().concat(fmt::format("-{}.png", n));
    return std::filesystem::absolute(name);
}

}  // namespace

ExitStatus editCommand(const Arguments& arguments) {
    if (displayAvailable()) {
        runEditor(arguments);
        return exitDone;
    }
    Arguments headless = arguments;
    if (headless.scene.empty()) headless.scene = assetsFolder() / demos.front().file;
    headless.output = freePictureName(headless.scene);
    const ExitStatus status = renderCommand(headless);
    fmt::print(stderr, "mirrorbox: there is no display, so this drew a picture in place of the editor\n");
    return status;
}

}  // namespace mirrorbox
