#pragma once

// Buffers and images within the text of a glTF.

#include <osgserial/core/bytes.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace osgserial::gltf {

std::string dataUriOf(ByteView bytes);

bool isDataUri(std::string_view uri);
/// Whatever type it names, since exporters make up ones such as `image/jpg`. Throws Error, about that entry.
Bytes contentOfDataUri(std::string_view uri, std::string_view list, std::int64_t position);

}  // namespace osgserial::gltf
