#pragma once

// glTF and COLLADA name their side files by URI, in which a space is `%20`.

#include <exchange/neighbours.h>

#include <string>
#include <string_view>

namespace osgserial::exchange {

std::string uriOf(std::string_view name);

/// Programs also write the name as it is, or a space as `+`, so the reading that leads to a file counts.
std::string fileNameOfUri(std::string_view uri, const Neighbours& neighbours);

}  // namespace osgserial::exchange
