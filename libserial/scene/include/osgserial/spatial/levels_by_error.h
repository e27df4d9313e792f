#pragma once

#include <osgserial/scene/node.h>

#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// For a CustomDrawing: levels of detail that are chosen by how far they would stray on screen, where they are nearest
/// to the eye. The children go from fine to coarse, and the coarsest that is good enough is drawn. No file can hold it.
struct LevelsByError : Group {
    std::vector<double> errors;  ///< For each child, how far at most it lies from the true surface.
    double pixelError = 2;       ///< How large that may look.
};

}  // namespace osgserial
#pragma GCC visibility pop
