#include "command.h"

namespace osgserial::cli {

// Each is defined in the source of its name.
Command convertCommand();

Command diffCommand();
Command formatsCommand();

std::vector<Command> allCommands() {
    return {
        convertCommand(),

        diffCommand(),
        formatsCommand(),
    };
}

}  // namespace osgserial::cli
