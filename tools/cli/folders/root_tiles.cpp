#include "root_tiles.h"

#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/references.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/platform/worker_pool.h>
#include <osgserial/scene/lod.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/paged_grid.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <set>

namespace osgserial::cli {
namespace {

using Path = std::filesystem::path;

Path realPathOf(const Path& path) {
    std::error_code error;
    return std::filesystem::weakly_canonical(path, error);
}

BoundingSphered sphereAround(const BoundingBoxd& box) {
    const Vec3d diagonal = box.maximum - box.minimum;
    if (isEmpty(box) || !isFinite(diagonal)) return {};
    return {box.minimum + diagonal * 0.5, lengthOf(diagonal) / 2};
}

/// Most tiles state a sphere, and one around its box would be much larger.
BoundingSphered boundOfTile(const NodeGraph& graph) {
    const NodeGraph::Entry* top = &graph.entries.back();
    const auto isPlainGroup = [](const Node& node) { return typeid(node) == typeid(Group); };
    while (isPlainGroup(*top->node) && top->children.size() == 1) top = &graph.entries[top->children.front()];
    const auto levels = as<PagedLOD>(top->node);
    const bool isStated = levels && levels->centerMode == CenterMode::UserDefinedCenter && levels->userBound.radius > 0;
    return isStated ? levels->userBound : sphereAround(nodeBounds(graph).back());
}

/// Reads those scenes of one folder that may be roots.
class RootSearch {
public:
    RootSearch(const Registry& registry, const TileReader& read, Path folder)
        : registry_(registry), read_(read), folder_(std::move(folder)), ownName_(realPathOf(folder_).filename()) {}

    void run() {
        // The usual case needs no listing.
        std::error_code error;
        const std::string usual = ownName_ + ".osgb";
        if (std::filesystem::is_regular_file(folder_ / usual, error)) examine(usual);
        if (isCoveredWhole_) return;

        std::vector<std::string> scenes, folders;
        for (const auto& entry : std::filesystem::directory_iterator(folder_, error)) {
            std::string name = entry.path().filename();
            if (name.starts_with('.') || name == usual) continue;
            if (entry.is_directory(error)) folders.push_back(name);
            if (entry.is_regular_file(error) && isTileName(registry_, name)) scenes.push_back(std::move(name));
        }
        std::ranges::sort(scenes, {}, [&](const std::string& name) {
            return std::tuple(stemOf(name) != ownName_, name.size(), std::string_view(name));
        });
        for (const std::string& name : scenes) {
            if (!isCovered(name)) examine(name);
        }
        std::ranges::sort(folders);
        for (const std::string& name : folders) {
            if (!isCovered(name)) subfolders.push_back(folder_ / name);
        }
    }

    std::vector<RootTile> candidates;  ///< Each name is a whole path.
    std::vector<Path> named;
    std::vector<Path> subfolders;
    std::vector<Error> failures;

private:
    std::string_view stemOf(std::string_view name) const { return parseSceneName(registry_, name)->stem; }

    /// Whether it is taken to lie below a scene that has been read.
    bool isCovered(std::string_view name) const {
        for (std::size_t end = name.find('_'); end != std::string_view::npos; end = name.find('_', end + 1)) {
            if (coveringStems_.contains(name.substr(0, end))) return true;
        }
        return isCoveredWhole_;
    }

    void examine(const std::string& name) {
        const std::string stem(stemOf(name));
        try {
            const Document document = read_(folder_ / name);
            const NodeGraph graph(document.root);
            if (graph.entries.empty()) return;
            RootTile& tile = candidates.emplace_back(RootTile{folder_ / name, {}, document.packaging.isEncrypted});
            if (const auto* grid = dynamic_cast<const PagedGrid*>(document.root.get())) {
                tile.bound = sphereAround(grid->grid().extent);
                isCoveredWhole_ = true;
                return;
            }
            tile.bound = boundOfTile(graph);
            for (const FileReference& reference : fileReferencesOf(registry_, document.root)) {
                if (reference.kind == FileReference::Kind::Scene) noteChild(reference, name);
            }
        } catch (const Error& error) {
            failures.push_back(error.inFile((folder_ / name).string()));
            coveringStems_.insert(stem);
        }
    }

    void noteChild(const FileReference& reference, const std::string& parent) {
        const std::string stem(stemOf(parent));
        isCoveredWhole_ = isCoveredWhole_ || stem == ownName_;
        if (reference.name->find(stem + "_") != std::string::npos) coveringStems_.insert(stem);
        const std::optional<Path> file = finder_.find(reference.fullName());
        if (file && *file != folder_ / parent) named.push_back(realPathOf(*file));
    }

    const Registry& registry_;
    const TileReader& read_;
    Path folder_;
    std::string ownName_;
    FileFinder finder_{{folder_}};
    std::set<std::string, std::less<>> coveringStems_;
    bool isCoveredWhole_ = false;
};

}  // namespace

std::vector<RootTile> findRootTiles(const Registry& registry, const Path& folder, const TileReader& read,
                                    const WarningSink& onWarning) {
    std::vector<RootTile> roots;
    std::vector<Error> failures;
    std::set<Path> named, searched;
    for (std::vector<Path> folders{folder}; !folders.empty();) {
        std::vector<RootSearch> searches;
        for (const Path& each : std::exchange(folders, {})) {
            if (searched.insert(realPathOf(each)).second) searches.emplace_back(registry, read, each);
        }
        parallelFor(searches.size(), 0, [&](std::size_t i) { searches[i].run(); });
        for (const RootSearch& search : searches) {
            std::ranges::copy(search.candidates, std::back_inserter(roots));
            std::ranges::copy(search.failures, std::back_inserter(failures));
            std::ranges::copy(search.subfolders, std::back_inserter(folders));
            named.insert(search.named.begin(), search.named.end());
        }
    }
    if (roots.empty() && !failures.empty()) throw Error(failures.front());
    if (roots.empty()) throw Error(ErrorCode::Io, Diagnostic{"this folder holds no scenes", folder.string()});
    for (const Error& failure : failures) onWarning(failure.diagnostic());

    const RootTile first = roots.front();
    std::erase_if(roots, [&](const RootTile& tile) { return named.contains(realPathOf(tile.name)); });
    if (roots.empty()) roots = {first};  // They name each other in a ring.
    for (RootTile& tile : roots) tile.name = Path(tile.name).lexically_relative(folder).generic_string();
    std::ranges::sort(roots, {}, &RootTile::name);
    return roots;
}

}  // namespace osgserial::cli
