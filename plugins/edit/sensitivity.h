#pragma once

#include <osgserial/spatial/node_graph.h>

#include <vector>

namespace osgserial::edit {

/// What the picture of a node depends on, beyond its vertices and state, through any of the paths to it.
struct Sensitivity {
    bool toOrder = false;        ///< It is blended, or drawn without the usual depth test.
    bool toCoordinates = false;  ///< Texture coordinates are made from its own.
    bool toAnything = false;     ///< Shaders or unknown classes are at work.
    bool isSorted = false;       ///< It is drawn after the opaque nodes, wherever it is in the graph.
    bool holdsOrdered = false;   ///< It is sensitive to order, or a node below it is.
    /// Counts the nodes before it that must keep their place. Nodes with the same count may be drawn together.
    std::size_t turn = 0;
};

/// For each entry of the graph.
std::vector<Sensitivity> sensitivitiesOf(const NodeGraph& graph);

}  // namespace osgserial::edit
