#include <osgserial/core/dismantle.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/registry.h>

#include <vector>

namespace osgserial {

void dismantleObject(const Registry& registry, Object& object) {
    const RegisteredClass* registered = registry.findClass(typeid(object));
    if (registered != nullptr && registered->wrapper->reset != nullptr) return registered->wrapper->reset(object);
    object.userDataContainer.reset();
    object.provenance = {};
}

void dismantle(const Registry& registry, const Ref<Object>& root) {
    std::vector<Ref<Object>> objects;
    forEachObject(registry, root, [&](const Ref<Object>& object) { objects.push_back(object); });
    for (const Ref<Object>& object : objects) dismantleObject(registry, *object);
}

}  // namespace osgserial
