#include <osgserial/platform/process.h>

#include <exception>
#include <filesystem>
#include <vector>

#include "common/command_line.h"
#include "common/terminal.h"

int main(int argc, char** argv) {
    using namespace osgserial::cli;

    osgserial::handleSignals();
    osgserial::growHeapInLargeSteps();
    try {
        std::vector<const char*> words(argv, argv + argc + 1);
        // Started through a link of that name, it is that command.
        if (argc > 0 && std::filesystem::path(argv[0]).filename() == "osgconv")
            words.insert(words.begin() + 1, "osgconv");
        return runCommandLine(static_cast<int>(words.size()) - 1, words.data(),
                              commandsFor(words.size() > 2 ? words[1] : ""));
    } catch (const std::exception& error) {
        printError(describeFailure(error));
    }
    return exitFailure;
}
