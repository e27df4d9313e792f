#pragma once

#include <osgserial/core/object.h>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// About the bytes that an object of any registered class takes, without those that it refers to.
std::uint64_t ownMemoryOf(const Registry& registry, const Object& object);

}  // namespace osgserial
#pragma GCC visibility pop
