#pragma once

#include <osgserial/math/boxes.h>
#include <osgserial/spatial/node_graph.h>

#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

enum class BoundsOf {
    Content,  ///< What the file itself draws.
    /// Also what its nodes state: initial bounds, and the user bounds of nodes that load other files.
    ContentAndClaims,
};

/// For each entry of the graph, a box in its parent's coordinates around all that is in and below it. Rotations between
/// a node and its content make the box larger than it need be.
///
/// Hidden children count, and billboards count however they turn. Text counts as its position. Left out are points
/// that are not finite, and children with an absolute reference frame.
std::vector<BoundingBoxd> nodeBounds(const NodeGraph& graph, BoundsOf what = BoundsOf::ContentAndClaims);

/// The same for the whole scene, but tight around rotated vertices too. Only after some millions of instances does it
/// make do with nodeBounds() for the rest.
BoundingBoxd worldBounds(const NodeGraph& graph, BoundsOf what = BoundsOf::ContentAndClaims);

}  // namespace osgserial
#pragma GCC visibility pop
