#include <osgserial/assets/common_origin.h>
#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/folder_state.h>
#include <osgserial/assets/references.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/assets/survey_scan.h>
#include <osgserial/assets/tilesets.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/sealed_folders.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/spatial/node_graph.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "given_place.h"

namespace osgserial {
namespace fs = std::filesystem;
namespace {

/// From the coordinates of each node's children to those of the scene, by one of the ways to it.
std::unordered_map<const Object*, Matrix> matricesOfNodes(const Ref<Object>& root) {
    const NodeGraph graph(root);
    std::unordered_map<const Object*, Matrix> matrices;
    for (auto entry = graph.entries.rbegin(); entry != graph.entries.rend(); ++entry) {
        Matrix& matrix = matrices[entry->node.get()];
        matrix = localMatrixOf(*entry->node) * matrix;
        for (const std::size_t child : entry->children) matrices.emplace(graph.entries[child].node.get(), matrix);
    }
    return matrices;
}

class SurveyScanner {
public:
    SurveyScanner(const Registry& registry, const fs::path& folder, const SurveyScanOptions& options,
                  const TileExaminer& examine)
        : registry_(registry),
          tileset_(tilesetAt(registry, folder, sourcesFor(options.reading)->files())),
          folder_(tileset_ == folder ? ("." / folder).parent_path().lexically_normal() : folder),
          options_(options),
          examine_(examine),
          sources_(sourcesFor(options.reading)),
          files_(sources_->files()) {}

    SurveyScan run() {
        std::vector<Survey::Root> roots;
        for (const std::string& given : options_.roots) roots.push_back({nameOfRoot(given)});
        sources_->addFolder(folder_);
        if (files_.isDisk()) openSealedFolders(folder_, sources_->keys(), options_.reading.limits);

        tileset_ ? scanTileset() : scanFolder();
        assignLevels(roots.empty() ? scan_.survey.roots : roots);
        if (!tileset_) markDuplicates();
        return std::move(scan_);
    }

private:
    using Tile = SurveyScan::Tile;

    /// Its pages are the tiles.
    void scanTileset() {
        const std::optional<Georeference> place = georeferenceOf(readDocument(registry_, *tileset_, readingFor({})));
        scan_.survey = {folder_};
        scan_.survey.georeference = place;
        scan_.survey.roots.push_back({tileset_->filename().string(), {}, place});
        const TreeListing pages = [&](const TreeVisitor& visit) {
            walkTileset(registry_, *tileset_, readingFor({}), visit);
        };
        const BatchWork work = [&](const TreeEntry& page, const auto& onWarning) { return readTile(page, onWarning); };
        scan_.report = runBatch(folder_, pages, work, options_.batch);
    }

    void scanFolder() {
        ReadOptions quiet = readingFor({});  // Each warning comes again with its tile.
        quiet.threads = options_.batch.jobs;
        scan_.survey = openSurvey(registry_, folder_, {quiet});
        scan_.survey.missing.clear();
        const BatchWork work = [&](const TreeEntry& file, const auto& onWarning) {
            const bool isTile = isTileName(registry_, file.name) && !scan_.survey.indexFiles.contains(file.name);
            return isTile ? readTile(file, onWarning) : countOther(file);
        };
        const TreeListing inResolver = [&](const TreeVisitor& visit) { walkTree(files_, folder_, visit); };
        scan_.report = files_.isDisk() ? runOnTree(
                                             folder_, [](const std::string&) { return true; }, work, options_.batch)
                                       : runBatch(folder_, inResolver, work, options_.batch);
        for (const auto& [name, reason] : scan_.survey.leftOut)
            scan_.report.add({"no root, since " + reason, (folder_ / name).string()});
    }

    ReadOptions readingFor(std::function<void(const Warning&)> onWarning) const {
        ReadOptions reading = options_.reading;
        reading.sources = sources_->forAnotherResult();
        reading.onWarning = std::move(onWarning);
        return reading;
    }

    /// Empty for a file that lies outside.
    std::optional<std::string> nameInSurvey(const fs::path& file) const {
        const std::optional<std::string> name = nameInTree(folder_, file);
        return name ? name : nameInTree(files_.realPathOf(folder_), files_.realPathOf(file));
    }

    std::string nameOfRoot(const std::string& given) const {
        for (const fs::path& path : {fs::path(given), folder_ / given}) {
            if (auto name = files_.isFile(path) ? nameInSurvey(path) : std::nullopt) return *name;
        }
        throw Error(ErrorCode::Misuse, Diagnostic{"--root must be a tile in " + folder_.string(), given});
    }

    BatchConclusion countOther(const TreeEntry& file) {
        const fs::path path = folder_ / file.name;
        // Every file of a sealed folder must be whole, and part of it, but for the one with the secret.
        const bool isSealed = files_.isDisk() && sources_->keys() && sources_->keys()->folders().sealFor(path) &&
                              !sources_->isProtected(path);
        if (isSealed || isMetadataName(path)) {
            const Bytes content = sources_->forAnotherResult()->read(path);
            if (isMetadataName(path) && !replacesWholePlace(sources_->place())) parseMetadata(content);
        }
        return [this, size = file.size] {
            ++scan_.otherFiles;
            scan_.otherBytes += size;
        };
    }

    BatchConclusion readTile(const TreeEntry& file, const std::function<void(const Warning&)>& onWarning) {
        FileReferenceIndex index;
        ReadOptions reading = readingFor(onWarning);
        reading.onObject = [&](const Ref<Object>& object) { return index.add(object); };
        const Document document = readDocument(registry_, folder_ / file.name, reading);

        const FileFinder finder = FileFinder::of(document);
        Tile tile{file.name};
        std::vector<MissingTile> missing;
        std::set<std::string> seen;
        auto matrices = matricesOfNodes(document.root);
        std::map<std::string, Matrix> moved;
        for (const FileReference& reference : index.references()) {
            const std::string name = reference.fullName();
            if (reference.kind != FileReference::Kind::Scene || !seen.insert(name).second) continue;
            const std::optional<fs::path> found = finder.find(name);
            if (auto child = found ? nameInSurvey(*found) : std::nullopt) {
                if (const Matrix& matrix = matrices[reference.owner.get()]; matrix != Matrix()) moved[*child] = matrix;
                tile.children.push_back(std::move(*child));
            }
            if (!found && name.find("://") == std::string::npos) missing.push_back({name, file.name});
        }
        const BatchConclusion conclude = examine_ ? examine_(file, document) : nullptr;
        dismantle(registry_, document.root);
        return [this, tile, missing, moved, conclude] {
            if (!moved.empty()) movedChildren_[tile.name] = moved;
            scan_.tiles.push_back(tile);
            scan_.survey.missing.insert(scan_.survey.missing.end(), missing.begin(), missing.end());
            if (conclude) conclude();
        };
    }

    static Matrix placementIn(CommonOrigin& origin, const Survey::Root& root) try {
        return origin.fitFor(extentOf(root.bound).box, root.georeference).matrix;
    } catch (const Error&) {
        return {};
    }

    void assignLevels(const std::vector<Survey::Root>& roots) {
        std::unordered_map<std::string_view, Tile*> byName;
        for (Tile& tile : scan_.tiles) byName.emplace(tile.name, &tile);
        std::vector<const Tile*> reached;
        const auto reach = [&](const std::string& name, std::size_t level, const Matrix& toSurvey) {
            const auto found = byName.find(name);
            if (found == byName.end() || found->second->level) return;
            found->second->level = level;
            found->second->toSurvey = toSurvey;
            reached.push_back(found->second);
        };
        CommonOrigin origin(scan_.survey.georeference);
        for (const Survey::Root& root : roots) reach(root.name, 0, placementIn(origin, root));
        for (std::size_t next = 0; next < reached.size();) {  // It grows meanwhile.
            const Tile& parent = *reached[next++];
            std::map<std::string, Matrix> moved = std::move(movedChildren_[parent.name]);
            for (const std::string& child : parent.children)
                reach(child, *parent.level + 1, moved[child] * parent.toSurvey);
        }
    }

    void markDuplicates() {
        std::set<std::string> stems;
        for (const bool hasLevel : {true, false}) {
            for (Tile& tile : scan_.tiles) {
                if (tile.level.has_value() != hasLevel) continue;
                const std::string stem(parseSceneName(registry_, tile.name)->stem);
                const bool isKnown = stems.contains(stem) || stems.contains(scan_.survey.originalOf(stem));
                tile.isDuplicate = isKnown && !hasLevel;
                stems.insert(stem);
            }
        }
    }

    const Registry& registry_;
    const std::optional<fs::path> tileset_;
    const fs::path folder_;
    const SurveyScanOptions& options_;
    const TileExaminer& examine_;
    const std::shared_ptr<Sources> sources_;
    const FileSystem& files_;
    SurveyScan scan_;
    /// For each tile, the children that it loads below a transform.
    std::map<std::string, std::map<std::string, Matrix>> movedChildren_;
};

}  // namespace

SurveyScan scanSurvey(const Registry& registry, const fs::path& folder, const SurveyScanOptions& options,
                      const TileExaminer& examine) {
    return SurveyScanner(registry, folder, options, examine).run();
}

}  // namespace osgserial
