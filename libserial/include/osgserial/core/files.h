#pragma once

#include <osgserial/core/bytes.h>

#include <chrono>
#include <filesystem>

namespace osgserial {

/// A whole file. Throws Error.
Bytes readFile(const std::filesystem::path& path);

/// The file appears whole or not at all. Throws Error.
void writeFile(const std::filesystem::path& path, ByteView content);

/// The copy appears whole or not at all, with this modification time. Its size does not matter to memory. Throws Error.
void copyFile(const std::filesystem::path& source, const std::filesystem::path& target,
              std::chrono::system_clock::time_point modificationTime = std::chrono::system_clock::now());

/// For a signal handler: removes the temporary files of all writes in progress. Most file systems never show any.
void removeUnfinishedFiles() noexcept;

}  // namespace osgserial
