#pragma once

// Before file version 77, user data and descriptions were fields of the object itself. In memory they are always in
// its container, so a scene moves between versions unchanged.

#include <osgserial/scene/user_data.h>

namespace osgserial {

inline const DefaultUserDataContainer* findContainer(const Object& object) {
    return dynamic_cast<const DefaultUserDataContainer*>(object.userDataContainer.get());
}

/// For writing: the object must have one.
inline const DefaultUserDataContainer& containerOf(const Object& object) { return *findContainer(object); }

/// For reading: makes one if need be.
inline DefaultUserDataContainer& containerOf(Object& object) {
    if (findContainer(object) == nullptr) object.userDataContainer = make<DefaultUserDataContainer>();
    return static_cast<DefaultUserDataContainer&>(*object.userDataContainer);
}

}  // namespace osgserial
