#pragma once

// glTF and COLLADA name their side files by URI, in which a space is `%20`.

#include <string>
#include <string_view>

namespace osgserial::exchange {

std::string uriOf(std::string_view fileName);
std::string fileNameOfUri(std::string_view uri);

}  // namespace osgserial::exchange
