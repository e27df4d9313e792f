#pragma once

#include <osgserial/core/bytes.h>

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Files that do not lie on the disk, such as those of an archive. With one in ReadOptions, a scene and all that it
/// names come from here, and nothing from the disk.
class Resolver {
public:
    virtual ~Resolver() = default;

    /// Of all its files, with their folders: `Data/Tile_0/Tile_0.osgb`.
    virtual std::vector<std::string> names() const = 0;
    /// `name` is one of names(). Runs on any thread, and on several at once. Throws Error.
    virtual Bytes read(const std::string& name) const = 0;
};

/// What paths lead to: the disk, or a Resolver's files, whose top is both the root and the current folder. Threads may
/// share it.
class FileSystem {
public:
    /// Null is the disk.
    explicit FileSystem(std::shared_ptr<const Resolver> resolver = {});

    bool isDisk() const { return !resolver_; }
    bool isFile(const std::filesystem::path& path) const;
    bool isFolder(const std::filesystem::path& path) const;
    /// Absolute, and with links followed.
    std::filesystem::path realPathOf(const std::filesystem::path& path) const;

    /// Sorted. Throws Error if the folder cannot be listed.
    std::vector<std::string> namesIn(const std::filesystem::path& folder) const;
    /// The first name in the folder that equals `name` but for the case of A to Z. A folder is listed only once for
    /// this, so a file that is made later is not seen.
    std::optional<std::string> nameInAnyCase(const std::filesystem::path& folder, std::string_view name) const;

    /// As it is stored; Sources::read() also decrypts. Throws Error.
    Bytes read(const std::filesystem::path& file) const;

private:
    std::shared_ptr<const Resolver> resolver_;
    std::map<std::filesystem::path, std::string> resolverNames_;
    std::map<std::filesystem::path, std::set<std::string>> resolverFolders_;

    mutable std::mutex mutex_;
    mutable std::map<std::filesystem::path, std::vector<std::string>> listings_;  ///< Sorted without regard to case.
    mutable std::size_t listedNames_ = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
