#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "app/cli/studio.h"

namespace mirrorbox {

ExitStatus exportCommand(const Arguments& arguments) {
    const std::vector<std::string> notes = exportProbes(openAndWarn(arguments), arguments.target, arguments.output);
    for (const std::string& note : notes) fmt::print(stderr, "mirrorbox: note: {}\n", note);
    print(arguments, {{"output", arguments.output.string()}, {"notes", notes}}, arguments.output.string());
    return exitDone;
}

}  // namespace mirrorbox
