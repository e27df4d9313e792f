#pragma once

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// Adds the wrapper of every class in OpenSceneGraph's 14 namespaces.
void addStandardWrappers(Registry& registry);

}  // namespace osgserial
#pragma GCC visibility pop
