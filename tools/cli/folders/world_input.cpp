#include "world_input.h"

#include <osgserial/assets/file_tree.h>
#include <osgserial/scene/lod.h>

#include <set>

#include <osgserial/assets/folder_state.h>

namespace osgserial::cli {
namespace {

/// For any thread. A page may be read many times. After a refusal, whose Error is to come, there are no more.
WarningSink eachWarningOnce(const WarningSink& onWarning, const std::shared_ptr<Sources>& sources) {
    struct Heard {
        std::mutex mutex;
        std::set<std::string> lines;
    };
    return [onWarning, sources, heard = std::make_shared<Heard>()](const Warning& warning) {
        if (sources->refusal()) return;
        const std::lock_guard lock(heard->mutex);
        if (heard->lines.insert(warning.toString()).second) onWarning(warning);
    };
}

Ref<PagedLOD> loaderOfRoot(const RootTile& tile) {
    auto loader = make<PagedLOD>();
    loader->name = tile.name;
    loader->fileNames = {tile.name};
    loader->priorities.resize(1);
    loader->ranges = {{0, std::numeric_limits<float>::max()}};
    if (!(tile.bound.radius > 0)) return loader;

    loader->userBound = tile.bound;
    loader->rangeMode = LOD::RangeMode::PixelSizeOnScreen;
    loader->ranges.front().minimum = 1;
    return loader;
}

}  // namespace

Option WorldInput::memoryOption() {
    const auto set = [this](const std::string& text) {
        const std::optional<std::uint64_t> amount = parseAmount(text);
        if (!amount || *amount < 1 << 20)
            refuse("--memory cannot be " + inQuotes(text) + "; give at least 1M, such as 500M or 4G");
        memory = *amount;
    };
    return option("--memory", "AMOUNT", set, "The most that the pages of a paged scene may take (default: 1G)");
}

Document readWorld(const Registry& registry, const SceneInput& reader, const std::string& path,
                   const WarningSink& onWarning, std::shared_ptr<Sources> sources) {
    if (!sources) sources = reader.newSources();
    if (!isFolder(path)) return reader.read(registry, path, onWarning, sources);
    sources->restrictTo(Audience::of(path));
    constexpr std::size_t sample = 64;  // A picture or a query may need few of a survey's files.
    openSealedFolders(path, reader.secret.forReading(), reader.limits, sample);
    const WarningSink sink = eachWarningOnce(onWarning, sources);
    if (const std::optional<Error> unfinished = unfinishedEditIn(path)) sink(unfinished->diagnostic());
    const auto read = [&](const std::filesystem::path& file) { return reader.read(registry, file, sink, sources); };
    Document document = readSurvey(registry, path, read, sink);
    requireAllOpened(*sources);
    document.sources = std::move(sources);
    return document;
}

void requireAllOpened(const Sources& sources) {
    if (const std::optional<Error> refusal = sources.refusal()) throw Error(*refusal);
}

Document readSurvey(const Registry& registry, const std::string& folder, const TileReader& read,
                    const WarningSink& onWarning, std::string* soleFile) {
    const std::vector<RootTile> roots = findRootTiles(registry, folder, read, onWarning);
    if (roots.size() == 1 && roots.front().name.find('/') == std::string::npos) {
        const std::filesystem::path file = std::filesystem::path(folder) / roots.front().name;
        if (soleFile != nullptr) *soleFile = file;
        return read(file);
    }
    const auto survey = make<Group>();
    Document document{.root = survey, .folder = folder};
    for (const RootTile& tile : roots) {
        survey->children.push_back(loaderOfRoot(tile));
        document.packaging.isEncrypted = document.packaging.isEncrypted || tile.isEncrypted;
    }
    return document;
}

std::filesystem::path folderOfWorld(const std::string& path) {
    return isFolder(path) ? std::filesystem::path(path) : std::filesystem::path(path).parent_path();
}

}  // namespace osgserial::cli
