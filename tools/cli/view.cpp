#include "common/view_request.h"

#include <osgserial/platform/process.h>

#include <cstdlib>
#include <system_error>

namespace osgserial::cli {
namespace {

bool namesADisplay(const char* variable) {
    const char* display = std::getenv(variable);
    return display != nullptr && *display != '\0';
}

void becomeViewer(const char* const* argv) {
    // Asked here, since a machine with no display may lack the viewer or its libraries too.
    if (!namesADisplay("DISPLAY") && !namesADisplay("WAYLAND_DISPLAY")) refuseWindow("there is no display");
    const std::filesystem::path viewer = moduleFolder() / "viewer";
    const std::error_code error = replaceProcess(viewer, argv);
    const std::string cause = error == std::errc::no_such_file_or_directory ? "it is not installed" : error.message();
    refuseWindow("cannot start the viewer, " + viewer.string() + ": " + cause);
}

}  // namespace

Command viewCommand() {
    const auto request = std::make_shared<ViewRequest>();
    Command command = describeView(*request);
    command.handOver = [request](const char* const* argv) { becomeViewer(argv); };
    return command;
}

}  // namespace osgserial::cli
