#pragma once

#include <osgserial/core/object.h>

#include <functional>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// Calls `visit` once for every object that `root` leads to through any field, the content of unknown classes
/// included, parents first. Depth, sharing and cycles cost nothing extra.
void forEachObject(const Registry& registry, const Ref<Object>& root,
                   const std::function<void(const Ref<Object>&)>& visit);

/// The first T with that name, in the order of forEachObject(); null if there is none.
template <class T = Object>
Ref<T> findByName(const Registry& registry, const Ref<Object>& root, std::string_view name) {
    Ref<T> found;
    forEachObject(registry, root, [&](const Ref<Object>& object) {
        if (!found && object->name == name) found = as<T>(object);
    });
    return found;
}

/// A place where one object holds another.
struct Reference {
    Ref<Object> object;      ///< Never null, and never a stand-in.
    std::string_view field;  ///< As a file of today's version names it. Empty within unknown content.
    /// Its position among the field's objects, null ones included, if the field has several.
    std::optional<std::size_t> position;
};

/// The objects that `holder` refers to directly.
std::vector<Reference> referencesOf(const Registry& registry, const Object& holder);

}  // namespace osgserial
#pragma GCC visibility pop
