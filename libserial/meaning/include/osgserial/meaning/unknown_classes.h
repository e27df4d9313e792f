#pragma once

// Which objects of unknown classes could change an answer about a scene?
//
//     const NodeGraph graph(root);
//     const bool boundsAreCertain = unknownObjectsAffecting(Aspect::Geometry, graph).empty();

#include <osgserial/core/error.h>
#include <osgserial/core/remnant.h>
#include <osgserial/meaning/roles.h>
#include <osgserial/spatial/node_graph.h>

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// What an answer is about. Each includes those before it, and user data affects none.
enum class Aspect {
    /// Which nodes show, where, and which files they load. An unknown node may be a transform, a switch or a pager, and
    /// so may any unknown object directly inside it.
    Structure,
    /// Also what the nodes draw, as bounds, counts and queries see it: drawables, vertices, primitives and shapes.
    Geometry,
    /// Also how that looks and moves: the other arrays, StateSets, and update and cull callbacks.
    Picture,
};

using UnknownObjects = std::vector<const UnknownObject*>;

/// Those of the node itself, and not of the known nodes below it.
UnknownObjects unknownObjectsAffecting(Aspect aspect, const Node& node, NodeRole role);
UnknownObjects unknownObjectsAffecting(Aspect aspect, const NodeGraph& graph);

using ClassNames = std::set<std::string>;

ClassNames classNamesOf(const UnknownObjects& objects);

/// Warns that `the unknown class "sim::Sector" may EFFECT`, or if `isStrict` throws that as an Error. Does nothing if
/// there are no classes.
void reportCaveat(const ClassNames& classes, std::string_view effect,
                  const std::function<void(const Warning&)>& onWarning, bool isStrict = false);

}  // namespace osgserial
#pragma GCC visibility pop
