#pragma once

#include <osgserial/rendering/picking.h>

#include <string>

#include "viewer/model/scene_file.h"

namespace osgserial::viewer {

/// The file that holds the mesh, fit for showing: from the current folder, if it lies below that. The pick is one in
/// `scene`, and no frame has been drawn since.
std::string nameOfPickedFile(const Pick& pick, const SceneFile& scene);

}  // namespace osgserial::viewer
