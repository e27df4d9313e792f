#pragma once

#include <osgserial/core/object.h>

namespace osgserial {

template <class... Classes>
bool isAnyOf(const Object& object) {
    return (... || detail::isInstance<Classes>(object));
}

}  // namespace osgserial
