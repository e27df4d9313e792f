#pragma once

#include <osgserial/core/object.h>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// Empties every object that `root` leads to, whoever else holds it. Reference counts alone never free a graph with a
/// cycle, so a long-running program calls this when it is done with a scene from a file that it does not trust.
void dismantle(const Registry& registry, const Ref<Object>& root);

/// Empties one object, so that it refers to no other.
void dismantleObject(const Registry& registry, Object& object);

}  // namespace osgserial
#pragma GCC visibility pop
