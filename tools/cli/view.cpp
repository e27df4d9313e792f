#include "view.h"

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

void refuseWindow(const std::string& cause) {
    throw Error(ErrorCode::Unsupported, cause + "; osgserial render IN -o OUT.png draws a picture without a window");
}

Command describeView(ViewRequest& request) {
    Command command{"view",
                    "Show scenes in a window, with their graph and all their fields.",
                    {"osgserial view pier.osgb boats.osgt", "osgserial view pier.osgb pier.glb --layout side-by-side"},
                    {repeatable("IN", "", request.files, "A scene, a survey's folder, or - for standard input"),
                     choice("--layout", "single|four|side-by-side", request.layout,
                            "One view, four views, or a view for each file with one camera")},
                    {}};
    command.addGroup("Showing", request.showing.options());
    command.addGroup("Reading", request.reader.options());
    return command;
}

Command viewCommand() {
    const auto request = std::make_shared<ViewRequest>();
    Command command = describeView(*request);
    command.handOver = [request](const char* const* argv) { becomeViewer(argv); };
    return command;
}

}  // namespace osgserial::cli
