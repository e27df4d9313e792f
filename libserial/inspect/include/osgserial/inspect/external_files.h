#pragma once

#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/references.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <osgserial/inspect/object_index.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// A file that the scene names, however often.
struct ExternalFile {
    FileReference::Kind kind = FileReference::Kind::Image;
    std::string name;               ///< With the database path of its node in front.
    const Object* owner = nullptr;  ///< The first object that names it.
    std::size_t uses = 0;
    std::optional<std::filesystem::path> found = {};
    NameMatch match = NameMatch::AsNamed;  ///< How it was found.

    bool isRemote() const { return name.find("://") != std::string::npos; }
    bool isMissing() const { return !found && !isRemote(); }
    /// `image`, `font` or `scene`.
    std::string kindName() const;
    /// `found`, `missing` or `remote`.
    std::string status() const { return found ? "found" : isRemote() ? "remote" : "missing"; }
};

/// In file order.
std::vector<ExternalFile> externalFilesOf(const ObjectIndex& index, const FileFinder& finder);

}  // namespace osgserial
#pragma GCC visibility pop
