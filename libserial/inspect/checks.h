#pragma once

// The built-in checks. Each reports what another command would leave out or mend, by asking the code that does so.

#include <osgserial/assets/file_finder.h>
#include <osgserial/inspect/check.h>
#include <osgserial/meaning/array_view.h>
#include <osgserial/spatial/node_graph.h>

namespace osgserial {

/// Whether the nodes that choose or place their children say enough about each.
void checkChildren(CheckContext& context);
/// Whether the arrays and the primitive sets of each geometry fit each other.
void checkGeometries(CheckContext& context);
/// Skins, morphs, clips and paths.
void checkAnimation(CheckContext& context, const NodeGraph& graph);
/// The numbers of transforms, shapes and text.
void checkPlacement(CheckContext& context);
/// The files that the scene names, and the images in it and beside it.
void checkAssets(CheckContext& context, const FileFinder& finder);

/// Empty if all numbers are finite.
std::optional<std::string> describeNonFinite(const ArrayView& array, const std::string& field);

}  // namespace osgserial
