#pragma once

#include <osgserial/core/file_system.h>
#include <osgserial/core/files.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

/// Something at or below a folder.
struct TreeEntry {
    enum class Kind {
        File,
        Folder,
        Bookkeeping,  ///< A temporary file of ours, or what a run in place keeps about its progress.
        Ignored,      ///< A pipe, a device, or a link to a folder that holds the link.
        Unreadable,   ///< Also a link to nothing.
    };

    std::string name;  ///< Relative to the folder, with slashes.
    Kind kind = Kind::File;
    std::uint64_t size = 0;
    std::int64_t modified = 0;  ///< Nanoseconds since 1970.
    bool isLinked = false;      ///< The way to it leads through a symbolic link.
    std::string problem = {};   ///< Why it is ignored or unreadable.
};

using TreeVisitor = std::function<void(const TreeEntry&)>;

/// Visits all that lies below `root`, in the order of the names' bytes and each folder before its content. It follows
/// links, and does not enter `excluded`. Memory does not depend on the number of files.
void walkTree(const std::filesystem::path& root, const TreeVisitor& visit, const std::filesystem::path& excluded = {});

/// The same for the disk or a resolver, whose entries have only a name and a kind.
void walkTree(const FileSystem& files, const std::filesystem::path& root, const TreeVisitor& visit);

/// The entry that the walk would give for one name.
TreeEntry entryOf(const std::filesystem::path& root, const std::string& name);

/// The name of `file` in the tree, going by the spelling of both and following no links. Empty if it lies outside.
std::optional<std::string> nameInTree(const std::filesystem::path& root, const std::filesystem::path& file);

/// The same for where both really are. The root itself is ".".
std::optional<std::string> realNameInTree(const std::filesystem::path& root, const std::filesystem::path& file);

bool isFolder(const std::string& path);

bool isTemporaryName(std::string_view name);

/// Makes `copy / name` and the folders on the way to it, each no more open than its like below `original`. Throws
/// Error.
void makeFoldersLike(const std::filesystem::path& original, const std::filesystem::path& copy,
                     const std::filesystem::path& name);

}  // namespace osgserial
#pragma GCC visibility pop
