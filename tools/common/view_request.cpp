#include "view_request.h"

namespace osgserial::cli {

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
    command.addGroup("Place on the map", request.reader.placeOptions());
    command.addGroup("Reading", request.reader.options());
    return command;
}

}  // namespace osgserial::cli
