#pragma once

#include <osgserial/core/bytes.h>

#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

constexpr std::size_t base64Length(std::size_t bytes) { return (bytes + 2) / 3 * 4; }

/// Writes base64Length() characters, and returns their end.
char* encodeBase64(ByteView bytes, char* out);

/// Appends to `bytes`. White space and padding are skipped; returns false on any other stray character.
bool decodeBase64(std::string_view text, Bytes& bytes);

}  // namespace osgserial
#pragma GCC visibility pop
