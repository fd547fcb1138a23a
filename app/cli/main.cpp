#include <malloc.h>

#include "app/cli/commands.h"

int main(int argc, char** argv) {
    // A software driver frees and allocates megabytes for each pass. Handing them back each time doubles a bake's time.
    mallopt(M_TOP_PAD, 64 << 20);
    return mirrorbox::runCommandLine(argc, argv);
}
