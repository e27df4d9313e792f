#include "command.h"

namespace osgserial::cli {

// Each is defined beside the code that runs it.
Command convertCommand();
Command infoCommand();
Command treeCommand();
Command diffCommand();
Command checkCommand();
Command extractCommand();
Command viewCommand();
Command renderCommand();
Command keygenCommand();
Command rekeyCommand();
Command formatsCommand();
Command classesCommand();
Command osgconvCommand();

std::vector<Command> allCommands() {
    return {convertCommand(), infoCommand(),    treeCommand(),   diffCommand(),   checkCommand(),
            extractCommand(), viewCommand(),    renderCommand(), keygenCommand(), rekeyCommand(),
            formatsCommand(), classesCommand(), osgconvCommand()};
}

}  // namespace osgserial::cli
