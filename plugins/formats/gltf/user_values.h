#pragma once

// A scene's user values are glTF's extras. Both functions have those of a node as one object, by their owners:
//
//     {"node": ..., "mesh": ..., "scene": ..., "asset": ..., "file": ..., "copyright": "...", "sceneName": "..."}

#include <osgserial/core/losses.h>

#include "json_document.h"

namespace osgserial::gltf {

/// What a node can speak for, besides itself.
struct ExtrasOwners {
    bool hasMesh = false;
    bool isRoot = false;
};

Json extrasOf(const UserDataContainer& values, ExtrasOwners owners, const Registry& registry, Losses& losses);

/// Nested names are joined with dots. The container's name records the nesting and the owners, for the way back. Null
/// if there are no extras.
Ref<UserDataContainer> userValuesOf(const Json& extras);

/// From the text, since tinygltf cuts large integers short. Null if it is empty.
Json parseExtras(const std::string& text);

}  // namespace osgserial::gltf
