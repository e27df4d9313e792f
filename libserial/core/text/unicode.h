#pragma once

#include <osgserial/core/bytes.h>

namespace osgserial {

/// A text file without its byte order mark, and in UTF-8 if it was in UTF-16; then the result lies in `storage`.
/// Any other file is returned as it is.
ByteView withoutUnicodeWrapping(ByteView file, Bytes& storage);

}  // namespace osgserial
