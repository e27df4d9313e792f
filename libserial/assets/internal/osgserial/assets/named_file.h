#pragma once

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/error.h>

namespace osgserial {

/// The file that a scene calls `name`, with links followed. It is looked for in `ownFolder`, if that is not empty, and
/// then by `finder`, whose folders it must lie in. Throws Error: ErrorCode::Io if there is no such file.
inline std::filesystem::path locateNamedFile(std::string_view name, const std::filesystem::path& ownFolder,
                                             const FileFinder& finder, bool allowOutside) {
    std::optional<std::filesystem::path> file;
    if (!ownFolder.empty()) file = FileFinder({ownFolder}).find(name);
    if (!file) file = finder.find(name);
    if (!file) throw Error(ErrorCode::Io, "it is not in the scene's folder or in OSG_FILE_PATH");
    if (!allowOutside && !finder.isInside(*file)) {
        throw Error(ErrorCode::NotAllowed,
                    "it lies outside the scene's folder and OSG_FILE_PATH; add --allow-outside if you trust the scene");
    }
    std::error_code error;
    const std::filesystem::path resolved = std::filesystem::canonical(*file, error);
    return error ? *file : resolved;
}

/// A file name of a PagedLOD or a ProxyNode, after that node's DatabasePath.
inline std::string nameInDatabase(const std::string& databasePath, const std::string& name) {
    if (databasePath.empty() || isAbsoluteName(name)) return name;
    return databasePath + (databasePath.ends_with('/') || databasePath.ends_with('\\') ? "" : "/") + name;
}

}  // namespace osgserial
