#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "app/cli/studio.h"
#include "engine/core/image_file.h"
#include "engine/probes/measure.h"

namespace mirrorbox {

ExitStatus renderCommand(const Arguments& arguments) {
    const std::string extension = extensionOf(arguments.output);
    if (extension != ".png" && extension != ".hdr" && extension != ".exr") {
        fail("{}: the output must be a .png, .hdr or .exr file", arguments.output.string());
    }
    if (arguments.look.view == View::error && extension != ".png") {
        fail("{}: the error view has colours and no radiance, so it needs a .png file", arguments.output.string());
    }
    Studio studio(arguments);
    Level& level = studio.level();
    Frame frame = frameFor(arguments, level);
    ByteImage errorMap;
    if (frame.look.view == View::error) {
        const int shrink = (frame.size.x + 639) / 640;
        errorMap = paintError(*level.rays(), level.document, frame.look.shading, frame.camera,
                              glm::max(frame.size / shrink, 1));
        frame.errorMap = &errorMap;
    }
    studio.renderer().bake();
    studio.renderer().draw(frame);
    if (extension == ".png") {
        writePng(arguments.output, studio.renderer().readDisplay());
    } else {
        writeRadianceImage(arguments.output, studio.renderer().readRadiance());
    }
    print(arguments,
          {{"output", arguments.output.string()},
           {"device", studio.deviceName()},
           {"probes", level.document.probes.size()}},
          arguments.output.string());
    return exitDone;
}

}  // namespace mirrorbox
