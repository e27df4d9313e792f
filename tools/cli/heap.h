#pragma once

// Choices about memory that only a program can make, and a library must not.

#include <osgserial/core/document.h>

#include <cstdint>

namespace osgserial::cli {

/// Asks for large pages under the objects of a file of this size. In small ones, a scene of many parts spends a fifth
/// of its reading on page faults. Pages that are not used cost nothing.
void prepareHeapFor(std::uint64_t fileSize);

/// For a command that is about to end: freeing a large scene takes half as long as reading it.
void keepUntilExit(Document document);

}  // namespace osgserial::cli
