#pragma once

// Plain meshes and state for the things that a file only describes.

#include <osgserial/scene/geometry.h>
#include <osgserial/spatial/tessellation.h>

#include <functional>

#pragma GCC visibility push(default)
namespace osgserial {

/// Leaves out the surface's origin.
Ref<Geometry> geometryOf(Surface surface, const Vec4f& color = {1, 1, 1, 1});

/// The tile's triangles under its colour layers, or null if it has none. `terrain` is the one above it, if any.
/// `pixelsOf` decodes an image, to tell whether it is translucent; without it only plain pixels can be.
Ref<Node> substituteFor(const terrain::TerrainTile& tile, const terrain::Terrain* terrain,
                        const std::function<Ref<const Image>(const Ref<Image>&)>& pixelsOf = {});

/// Puts a StateSet in the bin that OpenSceneGraph uses for what is transparent.
void sortByDepth(StateSet& state);

}  // namespace osgserial
#pragma GCC visibility pop
