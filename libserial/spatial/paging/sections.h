#pragma once

#include <osgserial/spatial/node_graph.h>

#include <unordered_set>

namespace osgserial::paging {

using NodeSet = std::unordered_set<const Node*>;

/// The nodes that name pages, and those above them.
NodeSet waysToSections(const NodeGraph& graph);

}  // namespace osgserial::paging
