#pragma once

#include <osgserial/core/object.h>

#pragma GCC visibility push(default)
namespace osgserial {

template <class... Classes>
bool isAnyOf(const Object& object) {
    return (... || detail::isInstance<Classes>(object));
}

}  // namespace osgserial
#pragma GCC visibility pop
