// Any text is either refused with an Error, or gives a document that a save and a load leave as it is.
#include <cstdlib>

#include "engine/core/error.h"
#include "engine/probes/probe_file.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    using namespace mirrorbox;
    const Path file = "/level/scene.probes.json";
    ProbeDocument document;
    try {
        std::vector<std::string> warnings;
        document = parseProbeFile({data, size}, file, &warnings);
    } catch (const Error&) {
        return 0;
    }
    if (parseProbeFile(probeFileText(document, file), file) != document) std::abort();
    return 0;
}
