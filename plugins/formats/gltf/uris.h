#pragma once

// How a glTF names its buffers and images.

#include <exchange/neighbours.h>

#include <string>
#include <string_view>

namespace osgserial::gltf {

std::string dataUriOf(ByteView bytes);

/// The name with its escapes undone. Exporters also write names unescaped, with a plus for a space, or with a query, so
/// if only such a reading leads to a file, it is that one.
std::string findFileOfUri(std::string_view uri, const exchange::Neighbours& neighbours);

bool isDataUri(std::string_view uri);
/// Whatever type it names, since exporters make up ones such as `image/jpg`. Throws Error, about that entry.
Bytes contentOfDataUri(std::string_view uri, std::string_view list, std::int64_t position);

}  // namespace osgserial::gltf
