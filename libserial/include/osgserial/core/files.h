#pragma once

#include <osgserial/core/bytes.h>

#include <chrono>
#include <filesystem>
#include <string>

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

/// A name from a scene, whose folders may be divided by either slash, reduced to its last part and made safe as a
/// file name on any system.
std::string safeFileName(std::string_view name);

/// The extension of such a name, in lower case and without the dot.
std::string extensionOf(std::string_view name);

/// The name with a checksum of `content` before the extension, so that different contents get different files.
std::string nameWithChecksum(std::string_view fileName, ByteView content);

}  // namespace osgserial
