#pragma once

// What goes with a child that is taken out?

#include <osgserial/scene/node.h>

#include <cstddef>
#include <functional>

#pragma GCC visibility push(default)
namespace osgserial {

/// Takes out the child of a Group, or the drawable of a Geode, at a position that has one. With it go its switch
/// values, range, file name, priority, frame time or billboard position, so that the other children keep theirs.
void removeChild(Node& parent, std::size_t position);

/// The same for each child that is chosen. Null ones stay. Does nothing to a node that has no children.
void removeChildrenIf(Node& parent, const std::function<bool(const Node&)>& isChosen);

}  // namespace osgserial
#pragma GCC visibility pop
