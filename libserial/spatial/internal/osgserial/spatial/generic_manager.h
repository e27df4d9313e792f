#pragma once

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// Adds `generic`, which walks the graph with a box around each branch.
void addGenericManager(Registry& registry);

}  // namespace osgserial
#pragma GCC visibility pop
