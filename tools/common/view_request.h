#pragma once

// What the command shares with the viewer, which is a program of its own so that the command needs no OpenGL.

#include <string>
#include <vector>

#include "scene_input.h"
#include "showing.h"

namespace osgserial::cli {

/// How the window's picture is divided.
enum class ViewLayout { Single, Four, SideBySide };

struct ViewRequest {
    std::vector<std::string> files;
    SceneInput reader;
    Showing showing;
    ViewLayout layout = ViewLayout::Single;
};

/// The command with its options, which fill the request, but with nothing to run.
Command describeView(ViewRequest& request);

/// Throws the Error that points to `render`.
[[noreturn]] void refuseWindow(const std::string& cause);

}  // namespace osgserial::cli
