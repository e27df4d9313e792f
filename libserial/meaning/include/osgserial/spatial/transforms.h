#pragma once

#include <osgserial/math/matrices.h>

#pragma GCC visibility push(default)
namespace osgserial {

struct Node;

/// From the coordinates of a node's children to those of its parent, with the values that the file holds: no animation
/// has run, and nothing has turned to the viewer. The identity for a node that is no transform.
Matrix localMatrixOf(const Node& node);

/// Whether the node ignores the transforms above it, as a head-up display does.
bool isAbsolute(const Node& node);

}  // namespace osgserial
#pragma GCC visibility pop
