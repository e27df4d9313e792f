#pragma once

#include <osgserial/core/bytes.h>

namespace osgserial::assimp {

/// assimp takes a file that is cut short for whole, or fails without saying where. This throws an Error that does.
void requireComplete(std::string_view format, ByteView file);

}  // namespace osgserial::assimp
