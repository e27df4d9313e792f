#pragma once

// A file's checksum is in the name of a custom domain, which OpenSceneGraph reads and ignores. It is the MD5 digest of
// the whole file with its own 32 digits set to 0.

#include <osgserial/core/bytes.h>
#include <osgserial/core/document.h>

#include <string>

namespace osgserial::checksum {

/// Lists the domain, with zeros for digits.
void reserveIn(FileHeader& header);

/// Writes the digits into a file whose header went through reserveIn().
void fillIn(Bytes& file);

/// Whether the header may list a checksum, told without parsing it.
bool mayBeIn(ByteView file);

/// Throws Error unless the header has no checksum, or that of the file.
void verify(const FileHeader& header, ByteView file);

bool isChecksum(const Domain& domain);

/// Takes the domain out of the header. Returns its digits, or nothing if there was none.
std::string takeFrom(FileHeader& header);

}  // namespace osgserial::checksum
