#pragma once

// A small file can hold a billion instances, and a model needs a node for each.

#include <osgserial/core/limits.h>
#include <osgserial/spatial/node_graph.h>

namespace osgserial::exchange {

/// Copies of keys and of skinned vertices count too: this many take as much memory as a node.
constexpr double keysPerInstance = 10;
constexpr double skinnedVerticesPerInstance = 4;

/// The instances that show, counted without visiting them. Copies of the keys of clips are not known here.
double countShownInstances(const NodeGraph& graph);

/// Throws Error above Limits::maxInstances.
void requireFewInstances(double count, const Limits& limits);

}  // namespace osgserial::exchange
