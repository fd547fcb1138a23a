#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "app/cli/studio.h"
#include "engine/probes/faults.h"
#include "engine/probes/measure.h"

namespace mirrorbox {

ExitStatus checkCommand(const Arguments& arguments) {
    Level level = openAndWarn(arguments);
    const Measurement measured = measure(*level.survey(), level.document, arguments.look.shading);
    const std::vector<Fault> faults = findFaults(*level.survey(), level.document, arguments.look.shading);
    Report report{{"error", rounded(100 * measured.error, 3)}, {"faults", Report::array()}};
    std::string text = fmt::format("reflection error: {:.2f}%", 100 * measured.error);
    for (const Fault& fault : faults) {
        report["faults"].push_back(
            {{"kind", faultKindNames[static_cast<int>(fault.kind)]}, {"message", fault.message}});
        text += "\nfault: " + fault.message;
    }
    print(arguments, report, text);
    return faults.empty() ? exitDone : exitFaults;
}

}  // namespace mirrorbox
