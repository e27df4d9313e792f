#pragma once

// A small file can hold a billion instances, and a model needs a node for each.

#include <osgserial/core/limits.h>
#include <osgserial/spatial/node_graph.h>

namespace osgserial::exchange {

/// The instances of nodes that show, counted without visiting them.
double countShownInstances(const NodeGraph& graph);

/// Throws Error above Limits::maxInstances.
void requireFewInstances(double count, const Limits& limits);

}  // namespace osgserial::exchange
