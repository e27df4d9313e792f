#pragma once

#include <osgserial/core/object.h>

#include <string>
#include <vector>

namespace osgserial {

class Registry;

/// A place where a scene names another file.
struct FileReference {
    enum class Kind { Image, Font, Scene };

    Kind kind = Kind::Image;
    Ref<std::string> name;  ///< The member itself: assign to it to point the scene elsewhere. Never empty.
    Ref<Object> owner;      ///< The object that it is a member of.

    /// The name after the DatabasePath of a PagedLOD or ProxyNode: what a reader looks for.
    std::string fullName() const;
};

/// The references of every object in the graph, in file order.
std::vector<FileReference> fileReferencesOf(const Registry& registry, const Ref<Object>& root);

}  // namespace osgserial
