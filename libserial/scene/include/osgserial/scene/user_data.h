#pragma once

#include <osgserial/core/object.h>

#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// What an application attaches to an object.
struct DefaultUserDataContainer : UserDataContainer {
    Ref<Object> userData;
    std::vector<std::string> descriptions;
    std::vector<Ref<Object>> userObjects;  ///< A named value is a value object here; its name is the key.
};

}  // namespace osgserial
#pragma GCC visibility pop
