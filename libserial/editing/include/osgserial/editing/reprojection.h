#pragma once

// Taking a scene into other coordinates, vertex by vertex. See docs/editing.md.
//
//     edit::reproject(registry, scene, mapBetween(from, to));

#include <osgserial/assets/common_origin.h>
#include <osgserial/core/document.h>
#include <osgserial/math/point_map.h>

#pragma GCC visibility push(default)
namespace osgserial {
class Registry;
}

namespace osgserial::edit {

/// Gives the document a new root, in which every point is at its image under `move`, and which states no place on the
/// map. With a result in metres, a vertex ends within about 0.1 mm of that, and vertices that coincided still do, also
/// between two scenes.
///
/// What cannot be bent is put below the affine map at its own middle: a part that is animated, faces the viewer, loads
/// files or is of an unknown class. Returns the largest error of such a part. Throws Error.
double reproject(const Registry& registry, Document& document, const PointMap& move);

/// The scene's root in the coordinates of `origin`: below a translation if that does it, and otherwise reprojected.
/// `own` is the scene's place. Its nodes stay as they are.
Ref<Node> placedAt(const Registry& registry, CommonOrigin& origin, Document scene,
                   const std::optional<Georeference>& own);

/// For comparing pictures: puts the second scene into the coordinates of the first, or the first into those of the
/// second if that is visibly more exact. Returns false if they had the same coordinates already.
bool overlay(const Registry& registry, Document& first, const Georeference& firstPlace, Document& second,
             const Georeference& secondPlace, const std::function<void(const Warning&)>& onWarning = {});

}  // namespace osgserial::edit
#pragma GCC visibility pop
