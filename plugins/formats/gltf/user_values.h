#pragma once

// A scene's user values are glTF's extras.

#include <osgserial/core/losses.h>

#include "json_document.h"

namespace osgserial::gltf {

/// Null if nothing has a place in it.
Json extrasOf(const UserDataContainer& values, const Registry& registry, Losses& losses);

/// From the text of the extras, since tinygltf cuts large integers short. Nested names are joined with dots. Null if
/// there are none.
Ref<UserDataContainer> userValuesOf(const std::string& extras);

}  // namespace osgserial::gltf
