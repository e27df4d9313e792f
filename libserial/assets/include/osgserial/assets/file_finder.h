#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace osgserial {

/// Finds the files that a scene names, however the machine that made it spelled them: with backslashes, a drive letter,
/// folders that are gone, or in another letter case. It never fetches a URL. It remembers what the last few folders
/// that it searched do not hold, so a file that is made later may be found only by its exact name. Threads may share
/// it.
class FileFinder {
public:
    /// Looks in these folders, in order.
    explicit FileFinder(std::vector<std::filesystem::path> folders);

    /// Looks in the scene's folder, then in those of the environment variable OSG_FILE_PATH.
    static FileFinder forSceneIn(const std::filesystem::path& folder);

    /// The same but for the first folder, and sharing what this one remembers.
    FileFinder forAnotherSceneIn(const std::filesystem::path& folder) const;

    std::optional<std::filesystem::path> find(std::string_view name) const;

    /// Whether a file lies in or below one of the folders, with links followed. A scene can name any file on the
    /// machine, so check this before its content goes into something that is passed on.
    bool isInside(const std::filesystem::path& file) const;

private:
    class Listings;

    std::vector<std::filesystem::path> folders_;
    std::shared_ptr<Listings> listings_;
};

/// Whether the name starts from a root, a drive or a URL's scheme, on any system.
bool isAbsoluteName(std::string_view name);

}  // namespace osgserial
