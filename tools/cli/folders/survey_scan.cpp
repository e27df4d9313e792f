#include "survey_scan.h"

#include <osgserial/assets/scene_names.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/sealed_folders.h>

#include <algorithm>

#include <osgserial/assets/folder_state.h>
#include <osgserial/inspect/external_files.h>
#include "tree_finder.h"

namespace osgserial::cli {
namespace fs = std::filesystem;
namespace {

TileGraph::Tile linksOf(const SurveyScan::Tile& tile, const TreeFinder& tree) {
    TileGraph::Tile links{tile.file.name};
    for (const ExternalFile& file : externalFilesOf(tile.index, tile.finder)) {
        if (file.kind != FileReference::Kind::Scene) continue;
        if (file.isMissing()) links.missing.push_back(file.name);
        if (auto child = file.found ? tree.nameOf(*file.found) : std::nullopt) links.children.push_back(*child);
    }
    return links;
}

/// Every file of a sealed folder must be whole, and part of it.
void requireAuthentic(const fs::path& file, const SceneInput& reader) {
    if (reader.secret.forReading()->folders().sealFor(file) && !reader.secret.isKeptIn(file))
        reader.newSources()->read(file);
}

/// A root may be named as the shell completes it, or relative to the survey.
std::string rootNameOf(const std::string& given, const std::string& folder) {
    std::error_code error;
    for (const fs::path& path : {fs::path(given), fs::path(folder) / given}) {
        const std::optional<std::string> name = realNameInTree(folder, path);
        if (name && fs::is_regular_file(path, error)) return *name;
    }
    refuse("--root must be a tile in " + folder, given);
}

}  // namespace

SurveyScan::SurveyScan(const Registry& registry, const ReportRequest& request, const Examine& examine) {
    std::vector<std::string> roots = request.roots;
    for (std::string& root : roots) root = rootNameOf(root, request.input);

    openSealedFolders(request.input, request.reader.secret.forReading(), request.reader.limits);
    const TreeFinder tree(request.input);
    const auto work = [&](const TreeEntry& file, const WarningSink& onWarning) -> BatchConclusion {
        const fs::path path = fs::path(request.input) / file.name;
        if (!isTileName(registry, file.name)) {
            requireAuthentic(path, request.reader);
            return [this, size = file.size] {
                ++otherFiles;
                otherBytes += size;
            };
        }
        const Document document = request.reader.read(registry, path.string(), onWarning);
        const ObjectIndex index(registry, document);
        const FileFinder finder = tree.finderFor(file.name);
        const Tile tile{file, document, index, finder};
        BatchConclusion conclusion = [this, links = linksOf(tile, tree), conclude = examine(tile)] {
            graph.tiles.push_back(links);
            conclude();
        };
        for (const Ref<Object>& object : index.objects()) dismantleObject(registry, *object);
        return conclusion;
    };
    batch = runOnTree(
        request.input, [](const std::string& /*name*/) { return true; }, work, batchOptions(request.reader.jobs));
    graph.assignLevels(roots);
    printWarnings(batch);
}

void SurveyScan::addTo(Json& report) const {
    Json missing = Json::array();
    for (const TileGraph::Tile& tile : graph.tiles) {
        for (const std::string& name : tile.missing)
            missing.push(Json::object({{"name", name}, {"namedBy", tile.name}}));
    }
    report.add("missingTiles", std::move(missing));
    report.add("orphanedTiles", orphans());
    report.add("failures", failuresAsJson(batch));
    report.add("warnings", warningsAsJson(batch));
}

std::vector<std::string> SurveyScan::orphans() const {
    std::vector<std::string> names;
    for (const TileGraph::Tile& tile : graph.tiles) {
        if (!tile.level) names.push_back(tile.name);
    }
    return names;
}

std::size_t SurveyScan::missingCount() const {
    std::size_t count = 0;
    for (const TileGraph::Tile& tile : graph.tiles) count += tile.missing.size();
    return count;
}

}  // namespace osgserial::cli
