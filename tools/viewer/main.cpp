#include <osgserial/platform/process.h>

// `osgserial view` becomes this program, with the same command line.

#include "common/command_line.h"
#include "common/terminal.h"
#include "common/view_request.h"
#include "viewer/viewer.h"

int main(int argc, char** argv) {
    using namespace osgserial;

    handleSignals();
    try {
        cli::ViewRequest request;
        request.reader.secret.mayAskAtTerminal = false;
        cli::Command command = cli::describeView(request);
        command.run = [&](const cli::ExtendedRegistry& host) {
            request.showing.prepare(host.registry(), request.reader.names);
            return viewer::Viewer(host.registry(), request).run();
        };
        return cli::runCommandLine(argc, argv, {command});
    } catch (const std::exception& error) {
        cli::printError(cli::describeFailure(error));
    }
    return cli::exitFailure;
}
