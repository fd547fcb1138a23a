#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "app/cli/studio.h"
#include "engine/probes/place.h"
#include "engine/probes/probe_file.h"

namespace mirrorbox {

ExitStatus placeCommand(const Arguments& arguments) {
    if (!arguments.force && std::filesystem::exists(arguments.output)) {
        fail("{}: it exists; add --force to overwrite it", arguments.output.string());
    }
    Level level = openAndWarn(arguments);
    const ProbeDocument placed =
        placeProbes(*level.survey(), level.document, {arguments.count, arguments.keep, arguments.look.shading});
    saveProbeFile(arguments.output, placed);
    print(arguments, {{"output", arguments.output.string()}, {"probes", placed.probes.size()}},
          arguments.output.string());
    return exitDone;
}

}  // namespace mirrorbox
