// The command line, parsed.
#pragma once

#include <variant>

#include "app/ui/editor_window.h"
#include "engine/probes/bake_files.h"
#include "engine/probes/export.h"

namespace mirrorbox {

enum ExitStatus { exitDone = 0, exitFailure = 1, exitUsage = 2, exitFaults = 3 };

struct Arguments;
using Command = ExitStatus (*)(const Arguments&);

/// What the editor takes, and what the other commands add.
struct Arguments : EditorOptions {
    Command command = nullptr;
    Path output;
    bool json = false;
    vec3 at{0};
    vec3 normal{0};
    int count = 0;
    bool keep = false;
    bool force = false;
    BakeFormat format = BakeFormat::ktx2;
    ExportTarget target = ExportTarget::godot;
};

/// Or, having printed the help, the version or a usage error, the status to exit with.
std::variant<Arguments, ExitStatus> parseArguments(int argc, const char* const* argv);

}  // namespace mirrorbox
