#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "app/cli/studio.h"
#include "engine/probes/faults.h"
#include "engine/probes/measure.h"

namespace mirrorbox {
namespace {

Report percentages(const ProbeError& part) {
    return {{"share", rounded(100 * part.share, 3)}, {"error", rounded(100 * part.error, 3)}};
}

Report reportOf(const ProbeDocument& document, const Measurement& measured, const std::vector<Fault>& faults) {
    Report report{{"error", rounded(100 * measured.error, 3)},
                  {"probes", Report::array()},
                  {"sky", percentages(measured.sky)},
                  {"faults", Report::array()}};
    for (size_t i = 0; i < document.probes.size(); ++i) {
        report["probes"].push_back({{"index", i}, {"name", document.probes[i].name}});
        report["probes"].back().update(percentages(measured.probes[i]));
    }
    for (const Fault& fault : faults) {
        report["faults"].push_back(
            {{"kind", faultKindNames[static_cast<size_t>(fault.kind)]},
             {"probe", fault.probe < 0 ? Report() : Report(fault.probe)},
             {"at", {rounded(fault.spot.x, 5), rounded(fault.spot.y, 5), rounded(fault.spot.z, 5)}},
             {"message", fault.message},
             {"fix", fault.fix}});
    }
    return report;
}

std::string textOf(const ProbeDocument& document, const Measurement& measured, const std::vector<Fault>& faults) {
    std::string rows;
    bool reflects = false;
    const auto addRow = [&](const ProbeError& part, const std::string& label) {
        reflects |= part.share > 0;
        rows += fmt::format("{:6.1f}% {:6.1f}%  {}\n", 100 * part.share, 100 * part.error, label);
    };
    for (size_t i = 0; i < document.probes.size(); ++i)
        addRow(measured.probes[i], probeLabel(document.probes[i].name, i));
    if (measured.sky.share > 0) addRow(measured.sky, "the sky");

    std::string text = fmt::format("reflection error: {:.2f}%", 100 * measured.error);
    text += reflects ? "\n\n  share   error\n" + rows : " (nothing in view reflects)\n";
    for (const Fault& fault : faults) text += fmt::format("\nfault: {}. {}.", fault.message, fault.fix);
    return faults.empty() ? text + "\nno faults" : text;
}

}  // namespace

ExitStatus checkCommand(const Arguments& arguments) {
    Level level = openAndWarn(arguments);
    if (level.placedAutomatically && arguments.level.probes.empty()) {
        fmt::print(stderr, "mirrorbox: note: there is no {}, so these probes were placed automatically\n",
                   level.probeFile.string());
    }
    const Measurement measured = measure(*level.survey(), level.document, arguments.look.shading);
    const std::vector<Fault> faults = findFaults(*level.survey(), level.document, arguments.look.shading);
    print(arguments, reportOf(level.document, measured, faults), textOf(level.document, measured, faults));
    return faults.empty() ? exitDone : exitFaults;
}

}  // namespace mirrorbox
