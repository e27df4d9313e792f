#include "root_search.h"

#include <osgserial/assets/file_tree.h>
#include <osgserial/assets/index_mark.h>
#include <osgserial/assets/references.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/assets/tilesets.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/scene/lod.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/paged_grid.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <charconv>
#include <tuple>
#include <utility>

#include "given_place.h"

namespace osgserial {
namespace fs = std::filesystem;
namespace {

/// `Tile_+000_+013_L17_0uuu` is level 17 of `Tile_+000_+013`, whose top has no level.
struct LevelName {
    explicit LevelName(std::string stem) : tile(std::move(stem)) {
        for (std::size_t mark = tile.find("_L"); mark != std::string::npos; mark = tile.find("_L", mark + 1)) {
            if (std::from_chars(tile.data() + mark + 2, tile.data() + tile.size(), level).ec != std::errc{}) continue;
            tile.resize(mark);
            break;
        }
    }

    std::string tile;
    int level = -1;
};

BoundingSphered sphereAroundTile(const BoundingBoxd& box) {
    const Vec3d diagonal = box.maximum - box.minimum;
    if (isEmpty(box) || !isFinite(diagonal)) return {};
    return {box.minimum + diagonal * 0.5, lengthOf(diagonal) / 2};
}

/// Most tiles state a sphere, and one around its box would be much larger.
BoundingSphered boundOfTile(const NodeGraph& graph) {
    const NodeGraph::Entry* top = &graph.entries.back();
    if (const auto* grid = dynamic_cast<const PagedGrid*>(top->node.get()))
        return sphereAroundTile(grid->grid().extent);
    const auto isPlainGroup = [](const Node& node) { return typeid(node) == typeid(Group); };
    while (isPlainGroup(*top->node) && top->children.size() == 1) top = &graph.entries[top->children.front()];
    const auto levels = as<PagedLOD>(top->node);
    const bool isStated = levels && levels->centerMode == CenterMode::UserDefinedCenter && levels->userBound.radius > 0;
    return isStated ? levels->userBound : sphereAroundTile(nodeBounds(graph).back());
}

}  // namespace

RootSearch::RootSearch(const Registry& registry, const SurveyOptions& options, fs::path ownFolder,
                       RootSearch* searchAbove)
    : folder(std::move(ownFolder)),
      realFolder(options.reading.sources->files().realPathOf(folder)),
      above(searchAbove),
      registry_(registry),
      options_(options),
      files_(options.reading.sources->files()),
      finder_(FileFinder::forSceneIn(folder, options.reading.sources)) {}

void RootSearch::run() {
    if (const auto tileset = above == nullptr ? tilesetAt(registry_, folder, files_) : std::nullopt)
        return examine(tileset->filename().string());
    // The usual case needs no listing.
    const std::string usual = realFolder.filename().string() + ".osgb";
    if (files_.isFile(folder / usual)) examine(usual);
    if (coverage_ == Coverage::Subfolders && above != nullptr && !files_.isFile(folder / "metadata.xml")) return;
    try {
        searchAmong(files_.namesIn(folder));
    } catch (const Error& error) {
        candidates.push_back({.file = folder, .identity = realFolder / "", .failure = error});
    }
}

void RootSearch::searchAmong(std::vector<std::string> names) {
    std::erase_if(names, [](const std::string& name) { return name.starts_with('.'); });
    // The coarsest first, and of one tile in several encodings the binary one.
    std::vector<std::tuple<bool, int, std::size_t, std::string, bool, std::string>> scenes;
    for (const std::string& name : names) {
        if (isMetadataName(name)) metadata = folder / name;
        if (!isTileName(registry_, name)) continue;
        const std::string stem = stemOf(name);
        scenes.emplace_back(stem != realFolder.filename(), LevelName(stem).level, stem.size(), stem,
                            extensionOf(name) != "osgb", name);
    }
    std::ranges::sort(scenes);
    for (const auto& [isOther, level, size, stem, isText, name] : scenes) {
        if (coversItsFiles() || isCovered(stem) || readStems_.contains(stem)) continue;
        files_.isFolder(folder / name) ? subfolders.push_back(folder / name) : examine(name);
    }
    // An index beside a metadata.xml may leave tile folders out.
    if (coverage_ == Coverage::Subfolders && !metadata) return;
    for (const std::string& name : names) {
        if (!isTileName(registry_, name) && !isCovered(name) && files_.isFolder(folder / name))
            subfolders.push_back(folder / name);
    }
}

void RootSearch::followNames() {
    while (!namedHere_.empty()) {
        for (const std::string& name : std::exchange(namedHere_, {})) examine(name);
    }
}

std::string RootSearch::stemOf(std::string_view name) const {
    const std::optional<SceneName> scene = parseSceneName(registry_, name);
    return std::string(scene ? scene->stem : name);
}

/// Whether it is taken to lie below a scene that has been read.
bool RootSearch::isCovered(const std::string& stem) const {
    for (std::size_t end = stem.find('_'); end != std::string::npos; end = stem.find('_', end + 1)) {
        if (coveringStems_.contains(std::string_view(stem).substr(0, end))) return true;
    }
    const LevelName name(stem);
    const auto hasCoarserLevel = [&](const RootSearch& search) {
        const auto coarsest = search.coveringLevels_.find(name.tile);
        return coarsest != search.coveringLevels_.end() && coarsest->second < name.level;
    };
    return hasCoarserLevel(*this) || (above != nullptr && hasCoarserLevel(*above));
}

/// Whether writeIndex() made it for the folder that is being opened, or for one inside or around that.
bool RootSearch::isOwnIndex(const Document& document) const {
    if (above != nullptr) return above->isOwnIndex(document);
    const std::optional<fs::path> survey = surveyIndexedBy(document);
    if (!survey) return false;
    const fs::path indexed = files_.realPathOf(*survey);
    return nameInTree(realFolder, indexed) || nameInTree(indexed, realFolder);
}

void RootSearch::coverLevelsBelow(const std::string& stem) {
    const LevelName name(stem);
    coveringLevels_.try_emplace(name.tile, name.level);
}

void RootSearch::examine(const std::string& name) {
    if (!examined_.insert(name).second) return;
    const std::string stem = stemOf(name);
    Candidate candidate{folder / name, realFolder / stem};
    candidate.isNamedAfterFolder = stem == realFolder.filename();
    try {
        const Document document = options_.read(candidate.file);
        if (isOwnIndex(document)) return indexFiles.push_back(candidate.file);
        const NodeGraph graph(document.root);
        if (graph.entries.empty()) return;
        candidate.root = {{},
                          boundOfTile(graph),
                          statedPlaceUnlessReplaced(document),
                          document.packaging.isEncrypted,
                          classNamesOf(unknownObjectsAffecting(Aspect::Geometry, graph))};
        candidate.content = nodeBounds(graph, BoundsOf::Content).back();
        readStems_.insert(stem);
        std::vector<Ref<Object>> objects;
        FileReferenceIndex names;
        forEachObject(registry_, document.root,
                      [&](const Ref<Object>& each) { names.add(objects.emplace_back(each)); });
        if (dynamic_cast<const PagedGrid*>(document.root.get()) != nullptr) {
            candidate.namesScenes = true;
            coverage_ = Coverage::Subfolders;
        } else {
            for (const FileReference& reference : names.references()) {
                if (reference.kind == FileReference::Kind::Scene) noteChild(reference.fullName(), candidate);
            }
        }
        for (const Ref<Object>& object : objects) dismantleObject(registry_, *object);
    } catch (const Error& error) {
        candidate.failure = error.inFile(candidate.file.string());
        coveringStems_.insert(stem);
    }
    if (candidate.namesScenes || candidate.failure) coverLevelsBelow(stem);
    candidates.push_back(std::move(candidate));
}

void RootSearch::noteChild(const std::string& name, Candidate& parent) {
    const std::string stem = parent.identity.filename().string();
    parent.namesScenes = true;
    const std::size_t ownName = name.find(stem + "_");
    const bool isOwnPart = ownName != std::string::npos;
    // Levels are told by their own rule, so that Tile_1 does not hide its neighbour Tile_1_1.
    if (isOwnPart && LevelName(name.substr(ownName)).tile != LevelName(stem).tile) coveringStems_.insert(stem);
    // A tile has its folder to itself, while an index may leave things out.
    if (parent.isNamedAfterFolder && (isOwnPart || !isEmpty(parent.content)))
        coverage_ = std::max(coverage_, isOwnPart && above != nullptr ? Coverage::Subfolders : Coverage::Files);

    const std::optional<fs::path> file = finder_.find(name);
    if (!file) {
        if (name.find("://") == std::string::npos) parent.missing.push_back(name);
        return;
    }
    const fs::path real = files_.realPathOf(*file);
    fs::path identity = real.parent_path() / stemOf(real.filename().string());
    if (identity == parent.identity) return;
    if (real.parent_path() == realFolder) namedHere_.push_back(real.filename().string());
    parent.named.insert(std::move(identity));
}

}  // namespace osgserial
