// Each prints its result to standard output, and throws on failure.
#pragma once

#include "app/cli/arguments.h"

namespace mirrorbox {

ExitStatus editCommand(const Arguments& arguments);
ExitStatus renderCommand(const Arguments& arguments);
ExitStatus inspectCommand(const Arguments& arguments);
ExitStatus checkCommand(const Arguments& arguments);
ExitStatus placeCommand(const Arguments& arguments);
ExitStatus bakeCommand(const Arguments& arguments);
ExitStatus exportCommand(const Arguments& arguments);
ExitStatus benchCommand(const Arguments& arguments);

/// Parses and runs a command line, and turns a failure into one line on standard error.
ExitStatus runCommandLine(int argc, const char* const* argv);

}  // namespace mirrorbox
