#include "command.h"

namespace osgserial::cli {

// Each is defined in the source of its name.
Command convertCommand();
Command infoCommand();
Command treeCommand();

Command diffCommand();
Command checkCommand();
Command extractCommand();
Command formatsCommand();
Command classesCommand();

std::vector<Command> allCommands() {
    return {
        convertCommand(), infoCommand(),  treeCommand(),

        diffCommand(),    checkCommand(), extractCommand(), formatsCommand(), classesCommand(),
    };
}

}  // namespace osgserial::cli
