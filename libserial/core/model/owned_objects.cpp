#include <osgserial/core/owned_objects.h>

#include <osgserial/core/object_walk.h>

namespace osgserial {

bool OwnedObjects::contains(const Object& object) {
    for (const Ref<Object>& root : std::exchange(unwalked_, {}))
        forEachObject(registry_, root, [&](const Ref<Object>& each) { objects_.insert(each.get()); });
    return objects_.contains(object.provenance.standsFor ? object.provenance.standsFor.get() : &object);
}

}  // namespace osgserial
