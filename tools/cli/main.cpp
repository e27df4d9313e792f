#include <exception>

#include "command_line.h"
#include "interrupts.h"
#include "terminal.h"

int main(int argc, char** argv) {
    using namespace osgserial::cli;

    handleSignals();
    try {
        return runCommandLine(argc, argv);
    } catch (const std::exception& error) {
        printError(describeFailure(error));
    }
    return exitFailure;
}
