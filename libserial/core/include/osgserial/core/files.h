#pragma once

// Whole files. The calls that read or write throw Error.

#include <osgserial/core/bytes.h>
#include <osgserial/core/encryption.h>
#include <osgserial/core/error.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#pragma GCC visibility push(default)
namespace osgserial {

class Sources;

/// Who may read a file besides its owner: everyone, one group, or no one.
struct Audience {
    bool isEveryone = true;
    std::optional<std::uint32_t> group = {};

    static Audience ownerOnly() { return {.isEveryone = false}; }
    /// Everyone if there is no such file or folder.
    static Audience of(const std::filesystem::path& path);

    /// Those who are in both.
    Audience operator&(const Audience& other) const;
    bool operator==(const Audience&) const = default;
};

/// Tells a file from every other, and from what it was before a change.
struct FileVersion {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::int64_t modified = 0;  ///< Nanoseconds since 1970.

    /// Empty if the path leads to no regular file.
    static std::optional<FileVersion> of(const std::filesystem::path& path);
    bool operator==(const FileVersion&) const = default;
};

struct FileOptions {
    /// What the content was made from. The file replaces none of these, and is no more readable than any.
    std::shared_ptr<Sources> sources = {};
    Audience audience = {};
    Encryption encryption = {};
    bool isExecutable = false;
};

/// As it lies on the disk. Sources::read() also decrypts.
Bytes readFile(const std::filesystem::path& path);

/// Up to `size` bytes, and none if the file cannot be read.
Bytes readStartOfFile(const std::filesystem::path& path, std::size_t size);

/// The file appears whole or not at all. If it replaces another, it is synced first, and takes over that one's owner,
/// group, mode and extended attributes.
void writeFile(const std::filesystem::path& path, ByteView content, const FileOptions& options = {});

/// The same with the content of `source`, which is added to the sources. Without an encryption the bytes are taken as
/// they are, and their number does not matter to memory.
void copyFile(const std::filesystem::path& source, const std::filesystem::path& target, FileOptions options = {});

/// Makes the folder, and those above it, if they are not there. A new `folder` is open to `audience` only.
void makeFolder(const std::filesystem::path& folder, const Audience& audience = {});

}  // namespace osgserial
#pragma GCC visibility pop
