#pragma once

// Choices about memory that only a program can make, and a library must not.

#include <osgserial/core/document.h>

#include <filesystem>

namespace osgserial::cli {

/// Asks for large pages under the objects of a large file. In small ones, a scene of many parts spends a fifth
/// of its reading on page faults. Pages that are not used cost nothing.
void prepareHeapFor(const std::filesystem::path& file);

/// Keeps the memory of one file for the next, instead of giving it back to the system and faulting it in again.
void prepareHeapForManyFiles();

/// For a command that is about to end: freeing a large scene takes half as long as reading it.
void keepUntilExit(Document document);

}  // namespace osgserial::cli
