#include <osgserial/scene/user_values.h>

#include <osgserial/core/error.h>

#include <algorithm>

namespace osgserial {
namespace {

auto findUserObject(DefaultUserDataContainer& container, std::string_view name) {
    return std::ranges::find_if(container.userObjects,
                                [&](const Ref<Object>& each) { return each && each->name == name; });
}

}  // namespace

Ref<Object> userObjectOf(const Object& holder, std::string_view name) {
    const auto container = as<DefaultUserDataContainer>(holder.userDataContainer);
    if (!container) return nullptr;
    const auto found = findUserObject(*container, name);
    return found != container->userObjects.end() ? *found : nullptr;
}

void setUserObject(Object& holder, Ref<Object> object) {
    if (!object) throw Error(ErrorCode::Misuse, "a user object cannot be null");
    if (holder.provenance.standsFor)
        throw Error(ErrorCode::Unsupported, "the object is of an unknown class, so it cannot be changed");
    if (!holder.userDataContainer) holder.userDataContainer = make<DefaultUserDataContainer>();
    const auto container = as<DefaultUserDataContainer>(holder.userDataContainer);
    if (!container) {
        throw Error(ErrorCode::Unsupported, "cannot set " + inQuotes(object->name) +
                                                ": the object's user data is no osg::DefaultUserDataContainer");
    }
    const auto found = findUserObject(*container, object->name);
    (found != container->userObjects.end() ? *found : container->userObjects.emplace_back()) = std::move(object);
}

}  // namespace osgserial
