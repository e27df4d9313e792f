#include <csignal>
#include <exception>
#include <new>

#include "command_line.h"
#include "terminal.h"

int main(int argc, char** argv) {
    using namespace osgserial::cli;

    // A closed pipe or a limit on file size then fails like any other write, with a message.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return runCommandLine(argc, argv);
    } catch (const std::bad_alloc&) {
        printError("out of memory");
    } catch (const std::exception& error) {
        printError(error.what());
    }
    return exitFailure;
}
