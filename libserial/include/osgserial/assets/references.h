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
};

/// The references of every object in the graph, in file order.
std::vector<FileReference> fileReferencesOf(const Registry& registry, const Ref<Object>& root);

}  // namespace osgserial
