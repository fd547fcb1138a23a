#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "app/cli/studio.h"

namespace mirrorbox {

ExitStatus bakeCommand(const Arguments& arguments) {
    Studio studio(arguments);
    const size_t count = studio.level().document.probes.size();
    if (count == 0) fmt::print(stderr, "mirrorbox: warning: {} has no probes to bake\n", arguments.scene.string());
    studio.renderer().bake();
    const Path manifest = writeBakedProbes(studio.level(), arguments.format, arguments.output,
                                           [&](int probe) { return studio.renderer().readProbe(probe); });
    print(arguments, {{"manifest", manifest.string()}, {"probes", count}}, manifest.string());
    return exitDone;
}

}  // namespace mirrorbox
