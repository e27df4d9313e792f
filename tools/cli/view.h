#pragma once

// What the command shares with the viewer, which is a program of its own so that the command needs no OpenGL.

#include <string>
#include <vector>

#include "scene_input.h"

namespace osgserial::cli {

struct ViewRequest {
    std::vector<std::string> files;
    SceneInput reader;
};

/// The command with its options, which fill the request, but with nothing to run.
Command describeView(ViewRequest& request);

/// Throws the Error that points to `render`.
[[noreturn]] void refuseWindow(const std::string& cause);

}  // namespace osgserial::cli
