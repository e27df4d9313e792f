#include <osgserial/assets/file_finder.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <cstdlib>
#include <span>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

/// The entry of that name, or else the first in order that differs only in letter case.
std::optional<fs::path> entryIn(const fs::path& folder, std::string_view name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;

    const std::string wanted = lowerCase(name);
    std::optional<fs::path> found;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (lowerCase(entry->path().filename().string()) == wanted && (!found || entry->path() < *found))
            found = entry->path();
    }
    return found;
}

std::optional<fs::path> fileBelow(const fs::path& folder, std::span<const std::string_view> parts) {
    std::optional<fs::path> path = folder;
    for (const std::string_view part : parts) {
        if (path) path = entryIn(*path, part);
    }
    std::error_code error;
    return path && fs::is_regular_file(*path, error) ? path : std::nullopt;
}

}  // namespace

FileFinder::FileFinder(std::vector<fs::path> folders) : folders_(std::move(folders)) {
    std::ranges::replace(folders_, fs::path(), fs::path("."));
}

FileFinder FileFinder::forSceneIn(const fs::path& folder) {
    std::vector<fs::path> folders{folder};
    if (const char* searchPath = std::getenv("OSG_FILE_PATH")) {
        for (const std::string_view each : split(searchPath, ":")) folders.emplace_back(each);
    }
    return FileFinder(std::move(folders));
}

std::optional<fs::path> FileFinder::find(std::string_view name) const {
    constexpr std::size_t longestName = 4096;
    if (name.size() > longestName || name.find('\0') != std::string_view::npos ||
        name.find("://") != std::string_view::npos) {
        return std::nullopt;
    }
    constexpr std::size_t mostParts = 32;
    std::vector<std::string_view> parts = split(name, "/\\");
    std::erase(parts, ".");
    if (parts.size() > mostParts) return std::nullopt;
    if (name.starts_with('/')) {
        if (auto file = fileBelow("/", parts)) return file;
    }
    // The whole name first, then with ever fewer of its folders.
    for (std::span rest(parts); !rest.empty(); rest = rest.subspan(1)) {
        for (const fs::path& folder : folders_) {
            if (auto file = fileBelow(folder, rest)) return file;
        }
    }
    return std::nullopt;
}

bool FileFinder::isInside(const fs::path& file) const {
    std::error_code error;
    const fs::path resolved = fs::canonical(file, error);
    return !error && std::ranges::any_of(folders_, [&](const fs::path& folder) {
        const fs::path relative = resolved.lexically_relative(fs::canonical(folder, error));
        return !relative.empty() && *relative.begin() != "..";
    });
}

bool isAbsoluteName(std::string_view name) {
    return name.starts_with('/') || name.starts_with('\\') || name.find(':') < name.find_first_of("/\\");
}

}  // namespace osgserial
