#include "app/cli/commands.h"

int main(int argc, char** argv) {
    return mirrorbox::runCommandLine(argc, argv);
}
