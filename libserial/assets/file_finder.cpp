#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/file_tree.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/text.h>
#include <osgserial/core/tileset_module.h>

#include <algorithm>
#include <cstdlib>
#include <span>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

/// A folder's or a file's name, between the slashes of a whole name.
struct NamePart {
    std::string spelled;
    std::string utf8;
};

/// Empty for what can be no file's name.
std::vector<NamePart> partsOfName(std::string_view name, const NameEncoding& encoding) {
    constexpr std::size_t longestName = 4096, mostParts = 32;
    if (name.size() > longestName || name.find('\0') != std::string_view::npos ||
        name.find("://") != std::string_view::npos)
        return {};
    // Converted first, since in GBK and Shift JIS the second byte of a character can be that of a backslash.
    std::optional<std::string> utf8 = encoding.toUtf8(name);
    // Shift JIS shows a yen sign for the byte of a backslash, which divides folders all the same.
    constexpr std::string_view yen = "\xC2\xA5";
    while (utf8 && utf8->find(yen) != std::string::npos && encoding.spelled(yen) == "\\")
        utf8->replace(utf8->find(yen), yen.size(), "/");
    std::vector<NamePart> parts;
    for (const std::string_view part : split(utf8 ? *utf8 : name, "/\\")) {
        if (part != ".") parts.push_back({utf8 ? encoding.spelled(part) : std::string(part), std::string(part)});
    }
    if (parts.size() > mostParts) return {};
    return parts;
}

std::optional<FoundFile> fileBelow(const FileSystem& files, FoundFile found, std::span<const NamePart> parts) {
    for (const NamePart& part : parts) {
        const auto enter = [&](const std::optional<std::string>& name, NameMatch match) {
            if (!name) return false;
            fs::path path = found.path / *name;
            if (!(&part == &parts.back() ? files.isFile(path) : files.isFolder(path))) return false;
            found = {std::move(path), std::max(found.match, match)};
            return true;
        };
        const auto enterInAnyCase = [&](const std::string& name, NameMatch match) {
            return enter(name, match) ||
                   enter(files.nameInAnyCase(found.path, name), std::max(match, NameMatch::OtherCase));
        };
        if (!enterInAnyCase(part.spelled, NameMatch::AsNamed) &&
            (part.utf8 == part.spelled || !enterInAnyCase(part.utf8, NameMatch::OtherEncoding)))
            return std::nullopt;
    }
    return found;
}

bool liesIn(const FileSystem& files, const fs::path& folder, const fs::path& realPath) {
    return nameInTree(files.realPathOf(folder), realPath).has_value();
}

}  // namespace

std::string_view describe(NameMatch match) {
    switch (match) {
        case NameMatch::OtherCase: return "only in another letter case";
        case NameMatch::OtherEncoding: return "only under its name in UTF-8";
        case NameMatch::FromTopFolder: return "only from a folder above the scene's";
        case NameMatch::WithoutFolders: return "only by dropping folders from its name";
        case NameMatch::AsNamed: break;
    }
    return "as it is named";
}

FileFinder::FileFinder(const std::vector<fs::path>& folders, std::shared_ptr<Sources> sources)
    : sources_(sources ? std::move(sources) : std::make_shared<Sources>()) {
    for (const fs::path& folder : folders) folders_.push_back({folder.empty() ? "." : folder});
}

FileFinder FileFinder::forSceneIn(const fs::path& folder, std::shared_ptr<Sources> sources) {
    FileFinder finder({folder}, std::move(sources));
    const FileSystem& files = finder.sources_->files();
    if (const char* searchPath = files.isDisk() ? std::getenv("OSG_FILE_PATH") : nullptr) {
        for (const std::string_view each : split(searchPath, ":")) finder.folders_.push_back({each});
    }
    for (const fs::path& top : finder.sources_->folders()) {
        if (liesIn(files, top, files.realPathOf(folder))) finder.folders_.push_back({top, NameMatch::FromTopFolder});
    }
    return finder;
}

FileFinder FileFinder::forAnotherSceneIn(const fs::path& folder) const {
    FileFinder other({folder}, sources_);
    if (folders_.empty()) return other;
    other.folders_.insert(other.folders_.end(), folders_.begin() + 1, folders_.end());
    other.folders_.push_back({folders_.front().path, NameMatch::FromTopFolder});
    return other;
}

std::optional<FoundFile> FileFinder::lookUp(std::string_view name) const {
    if (const std::optional<PageName> page = PageName::parse(name)) {
        std::optional<FoundFile> found = PageName::parse(page->tileset) ? std::nullopt : lookUp(page->tileset);
        if (found) found->path = PageName{found->path.string(), page->page}.text();
        return found;
    }
    const FileSystem& files = sources_->files();
    const std::vector<NamePart> parts = partsOfName(name, sources_->names());
    if (name.starts_with('/') && !parts.empty()) {
        if (auto file = fileBelow(files, {"/"}, parts)) return file;
    }
    // The whole name first, then with ever fewer of its folders.
    for (std::span rest(parts); !rest.empty(); rest = rest.subspan(1)) {
        const bool isWhole = rest.size() == parts.size() && !isAbsoluteName(name);
        for (const Folder& folder : folders_) {
            if (auto file = fileBelow(files, {folder.path, isWhole ? folder.match : NameMatch::WithoutFolders}, rest))
                return file;
        }
    }
    return std::nullopt;
}

std::optional<fs::path> FileFinder::find(std::string_view name) const {
    std::optional<FoundFile> file = lookUp(name);
    return file ? std::optional(std::move(file->path)) : std::nullopt;
}

bool FileFinder::isInside(const fs::path& file) const {
    const fs::path real = sources_->files().realPathOf(file);
    const auto holdsFile = [&](const fs::path& folder) { return liesIn(sources_->files(), folder, real); };
    return std::ranges::any_of(folders_, holdsFile, &Folder::path) ||
           std::ranges::any_of(sources_->folders(), holdsFile);
}

void FileFinder::requireInside(const fs::path& file, std::string_view name) const {
    if (isInside(file)) return;
    throw Error(ErrorCode::NotAllowed,
                "the scene names " + quoted(name) + ", which lies outside its folder and OSG_FILE_PATH");
}

std::optional<fs::path> FileFinder::locate(std::string_view name, bool allowOutside) const {
    std::optional<fs::path> file = find(name);
    if (!file) sources_->addMissing();
    if (file && !allowOutside) requireInside(*file, name);
    return file;
}

std::optional<Bytes> FileFinder::read(std::string_view name, bool allowOutside) const {
    const std::optional<fs::path> file = locate(name, allowOutside);
    return file ? std::optional(sources_->read(*file)) : std::nullopt;
}

fs::path FileFinder::require(std::string_view name, bool allowOutside) const {
    const std::optional<fs::path> file = locate(name, true);
    if (!file) throw Error(ErrorCode::Io, "it is not in the scene's folder or in OSG_FILE_PATH");
    if (allowOutside || isInside(*file)) return sources_->files().realPathOf(*file);
    throw Error(ErrorCode::NotAllowed,
                "it lies outside the scene's folder and OSG_FILE_PATH; add --allow-outside if you trust the scene");
}

std::string FileFinder::nameOf(const fs::path& file) const {
    const FileSystem& files = sources_->files();
    const fs::path& folder = folders_.at(0).path;
    // The way through a link is kept if it leads there, since the link may be copied along with the scene.
    const fs::path direct = file.lexically_normal().lexically_relative(folder.lexically_normal());
    if (!direct.empty() && files.realPathOf(folder / direct) == files.realPathOf(file)) return direct.generic_string();
    const fs::path real = files.realPathOf(file.parent_path()) / file.filename();
    return real.lexically_relative(files.realPathOf(folder)).generic_string();
}

std::string FileFinder::quoted(std::string_view name) const { return inQuotes(sources_->names().shown(name)); }

Reach reachOf(std::string_view name, const FileFinder& before, const FileFinder& after) {
    const std::optional<fs::path> meant = before.find(name), reached = after.find(name);
    if (!reached) return meant ? Reach::Missing : Reach::Same;
    if (!meant) return Reach::Different;
    const FileSystem &from = before.sources().files(), &to = after.sources().files();
    if (from.isDisk() == to.isDisk() && from.realPathOf(*meant) == to.realPathOf(*reached)) return Reach::Same;
    try {
        return from.read(*meant) == to.read(*reached) ? Reach::Same : Reach::Different;
    } catch (const Error&) {
        return Reach::Different;
    }
}

}  // namespace osgserial
