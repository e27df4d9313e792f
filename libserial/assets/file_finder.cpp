#include <dirent.h>
#include <osgserial/assets/file_finder.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <span>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

template <class Visit>
void forEachNameIn(const fs::path& folder, const Visit& visit) {
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(::opendir(folder.c_str()), ::closedir);
    if (!listing) return;
    while (const dirent* entry = ::readdir(listing.get())) visit(std::string_view(entry->d_name));
}

std::uint32_t hashIgnoringCase(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string>()(lowerCase(name)));
}

}  // namespace

/// Without this, each missing name would cost a pass through its folder, which may hold thousands of tiles.
class FileFinder::Listings {
public:
    std::optional<fs::path> fileBelow(const fs::path& folder, std::span<const std::string_view> parts) {
        std::optional<fs::path> path = folder;
        for (const std::string_view part : parts) {
            if (path) path = entryIn(*path, part);
        }
        std::error_code error;
        return path && fs::is_regular_file(*path, error) ? path : std::nullopt;
    }

private:
    struct Listing {
        fs::path folder;
        std::vector<std::uint32_t> sortedHashes = {};
    };

    /// The entry of that name, or else the first in order that differs only in letter case.
    std::optional<fs::path> entryIn(const fs::path& folder, std::string_view name) {
        std::error_code error;
        if (fs::exists(folder / name, error)) return folder / name;
        if (!mayHold(folder, name)) return std::nullopt;

        const std::string wanted = lowerCase(name);
        std::string found;
        forEachNameIn(folder, [&](std::string_view each) {
            if (each.size() == wanted.size() && lowerCase(each) == wanted && (found.empty() || each < found))
                found = each;
        });
        return found.empty() ? std::nullopt : std::optional(folder / found);
    }

    bool mayHold(const fs::path& folder, std::string_view name) {
        constexpr std::size_t mostListings = 16;
        const std::lock_guard lock(mutex_);
        auto listing = std::ranges::find(recent_, folder, &Listing::folder);
        if (listing == recent_.end()) {
            if (recent_.size() == mostListings) recent_.pop_front();
            listing = recent_.insert(recent_.end(), {folder});
            forEachNameIn(folder,
                          [&](std::string_view each) { listing->sortedHashes.push_back(hashIgnoringCase(each)); });
            std::ranges::sort(listing->sortedHashes);
        }
        return std::ranges::binary_search(listing->sortedHashes, hashIgnoringCase(name));
    }

    std::mutex mutex_;
    std::deque<Listing> recent_;
};

FileFinder::FileFinder(std::vector<fs::path> folders)
    : folders_(std::move(folders)), listings_(std::make_shared<Listings>()) {
    std::ranges::replace(folders_, fs::path(), fs::path("."));
}

FileFinder FileFinder::forSceneIn(const fs::path& folder) {
    std::vector<fs::path> folders{folder};
    if (const char* searchPath = std::getenv("OSG_FILE_PATH")) {
        for (const std::string_view each : split(searchPath, ":")) folders.emplace_back(each);
    }
    return FileFinder(std::move(folders));
}

FileFinder FileFinder::forAnotherSceneIn(const fs::path& folder) const {
    FileFinder other = *this;
    other.folders_.resize(std::max<std::size_t>(folders_.size(), 1));
    other.folders_.front() = folder.empty() ? "." : folder;
    return other;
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
        if (auto file = listings_->fileBelow("/", parts)) return file;
    }
    // The whole name first, then with ever fewer of its folders.
    for (std::span rest(parts); !rest.empty(); rest = rest.subspan(1)) {
        for (const fs::path& folder : folders_) {
            if (auto file = listings_->fileBelow(folder, rest)) return file;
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
