#pragma once

// A scene's user values are glTF's extras.

#include <tiny_gltf.h>

#include "exchange/losses.h"

namespace osgserial::gltf {

/// Null if nothing has a place in it.
tinygltf::Value extrasOf(const UserDataContainer& values, const Registry& registry, exchange::Losses& losses);

/// From the text of the extras, since tinygltf cuts large integers short. Nested names are joined with dots. Null if
/// there are none.
Ref<UserDataContainer> userValuesOf(const std::string& extras);

/// JSON must be UTF-8. A byte that is not is taken as Latin-1.
std::string asUtf8(std::string_view text);

/// An array of reals.
tinygltf::Value valueOfNumbers(const std::vector<double>& numbers);

}  // namespace osgserial::gltf
