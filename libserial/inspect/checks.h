#pragma once

// The built-in checks. Each reports what another command would leave out or mend, by asking the code that does so.

#include <osgserial/assets/file_finder.h>
#include <osgserial/inspect/check.h>
#include <osgserial/spatial/node_graph.h>

namespace osgserial {

/// Skins, morphs, clips and paths.
void checkAnimation(CheckContext& context, const NodeGraph& graph);
/// The numbers of transforms, shapes and text.
void checkPlacement(CheckContext& context);
/// The files that the scene names, and the images in it and beside it.
void checkAssets(CheckContext& context, const FileFinder& finder);

}  // namespace osgserial
