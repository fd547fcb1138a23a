#include <unistd.h>

#include <future>

#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "app/cli/studio.h"
#include "engine/probes/measure.h"
#include "engine/probes/place.h"
#include "engine/probes/probe_file.h"

namespace mirrorbox {
namespace {

void refuseToOverwrite(const Arguments& arguments) {
    std::error_code absent;
    if (std::filesystem::equivalent(arguments.output, arguments.scene, absent)) {
        fail("{}: that is the scene; name a probe file, such as {}", arguments.output.string(),
             probeFileFor(arguments.scene).string());
    }
    if (!arguments.force && std::filesystem::exists(arguments.output, absent)) {
        fail("{}: it exists; add --force to overwrite it", arguments.output.string());
    }
}

/// On a terminal, keeps one line up to date meanwhile. Ctrl+C cancels, as nothing is written until the end.
ProbeDocument placeShowingProgress(Level& level, const PlaceOptions& options) {
    Progress progress;
    auto placing = std::async(
        std::launch::async, [&] { return placeProbes(*level.survey(&progress), level.document, options, &progress); });
    if (isatty(STDERR_FILENO) != 0) {
        while (placing.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout) {
            fmt::print(stderr, "\r\033[K{} {:.0f}%", progress.stage.load(), 100 * progress.fraction);
        }
        fmt::print(stderr, "\r\033[K");
    }
    return placing.get();
}

}  // namespace

ExitStatus placeCommand(const Arguments& arguments) {
    refuseToOverwrite(arguments);
    // Opening a scene with no probe file would place probes once already.
    Arguments opening = arguments;
    if (!arguments.keep && arguments.level.probes.empty()) opening.level.probes = "none";
    Level level = openAndWarn(opening);
    const bool keep = arguments.keep && !level.placedAutomatically;
    const ProbeDocument placed = placeShowingProgress(level, {arguments.count, keep, arguments.look.shading});
    refuseToOverwrite(arguments);
    saveProbeFile(arguments.output, placed);

    const size_t rooms = level.survey()->rooms.size();
    if (arguments.count > 0 && static_cast<size_t>(arguments.count) < rooms) {
        fmt::print(stderr, "mirrorbox: warning: --count {} is too few for the {} rooms; the sky will light the rest\n",
                   arguments.count, rooms);
    }
    const float error = 100 * measure(*level.survey(), placed, arguments.look.shading).error;
    const auto counted = [](size_t count, const char* noun) {
        return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
    };
    print(arguments,
          {{"output", arguments.output.string()},
           {"probes", placed.probes.size()},
           {"rooms", rooms},
           {"error", rounded(error, 3)}},
          fmt::format("{}: {} for {}, reflection error {:.2f}%", arguments.output.string(),
                      counted(placed.probes.size(), "probe"), counted(rooms, "room"), error));
    return exitDone;
}

}  // namespace mirrorbox
