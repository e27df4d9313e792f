#include "common/command.h"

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
Command queryCommand();
Command terrainCommand();
Command indexCommand();
Command keygenCommand();
Command rekeyCommand();
Command formatsCommand();
Command classesCommand();
Command describeCommand();
Command osgconvCommand();

std::vector<Command> commandsFor(std::string_view firstWord) {
    std::vector<Command> all;
    for (const auto describe : {convertCommand, infoCommand, treeCommand, diffCommand, checkCommand, extractCommand,
                                viewCommand, renderCommand, queryCommand, terrainCommand, indexCommand, keygenCommand,
                                rekeyCommand, formatsCommand, classesCommand, describeCommand, osgconvCommand}) {
        all.push_back(describe());
        if (all.back().name != firstWord) continue;
        all.erase(all.begin(), all.end() - 1);
        break;
    }
    return all;
}

}  // namespace osgserial::cli
