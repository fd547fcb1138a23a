#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "app/cli/studio.h"

namespace mirrorbox {

ExitStatus bakeCommand(const Arguments& arguments) {
    Studio studio(arguments);
    studio.renderer().bake();
    const Path manifest = writeBakedProbes(studio.level(), arguments.format, arguments.output,
                                           [&](int probe) { return studio.renderer().readProbe(probe); });
    print(arguments, {{"manifest", manifest.string()}}, manifest.string());
    return exitDone;
}

}  // namespace mirrorbox
