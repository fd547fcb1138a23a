#include "app/cli/commands.h"

#include "engine/gpu/failure.h"

namespace mirrorbox {

ExitStatus runCommandLine(int argc, const char* const* argv) {
    try {
        const auto parsed = parseArguments(argc, argv);
        const Arguments* arguments = std::get_if<Arguments>(&parsed);
        return arguments != nullptr ? arguments->command(*arguments) : std::get<ExitStatus>(parsed);
    } catch (const std::exception& failure) {
        fmt::print(stderr, "mirrorbox: {}\n", gpu::explain(failure));
        return exitFailure;
    }
}

}  // namespace mirrorbox
