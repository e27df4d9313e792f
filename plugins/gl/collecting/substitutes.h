#pragma once

// Plain geometry, groups and state that stand for the things that a file only describes.

#include <osgserial/scene/node.h>

#include "scene_files.h"

namespace osgserial {
struct Light;
struct ShapeDrawable;
namespace sim {
struct SphereSegment;
}  // namespace sim
namespace terrain {
struct Terrain;
struct TerrainTile;
}  // namespace terrain
}  // namespace osgserial

namespace osgserial::gl {

Ref<Node> substituteFor(const ShapeDrawable& drawable);
Ref<Node> substituteFor(const sim::SphereSegment& segment);
Ref<Node> substituteFor(const terrain::TerrainTile& tile, const terrain::Terrain* terrain, SceneFiles& files);

/// What OpenSceneGraph gives a LightSource on reading it, in the place of the StateSet in the file.
Ref<StateSet> stateSwitchingOn(const Light& light);

/// The root of a file as a node: itself, an upright picture for an image, or a drawable for a shape. Else null.
Ref<Node> nodeShowing(const Ref<Object>& root, SceneFiles& files);

}  // namespace osgserial::gl
