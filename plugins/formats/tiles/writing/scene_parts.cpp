#include "scene_parts.h"

#include <osgserial/meaning/extent.h>
#include <osgserial/meaning/geometric_error.h>
#include <osgserial/meaning/levels.h>
#include <osgserial/meaning/state.h>
#include <osgserial/platform/memory.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/transforms.h>

#include <iterator>
#include <unordered_set>

namespace osgserial::tiling {
namespace {

using Nodes = std::vector<Ref<Node>>;

Ref<Group> groupWith(const Matrix& matrix) {
    if (matrix == Matrix()) return make<Group>();
    const auto transform = make<MatrixTransform>();
    transform->matrix = matrix;
    return transform;
}

/// With all that the node hands down to meshes, but for its matrix.
Ref<Group> holderLike(const Ref<Node>& node, const Ref<const StateSet>& state) {
    const auto terrain = as<terrain::Terrain>(node);
    const Ref<Group> holder = terrain ? make<terrain::Terrain>(*terrain) : make<Group>();
    holder->children.clear();
    holder->stateSet = std::const_pointer_cast<StateSet>(state);
    return holder;
}

class Splitter {
public:
    Splitter(double metresPerUnit, const Limits& limits, const std::function<bool(const std::string&)>& isThere)
        : metresPerUnit_(metresPerUnit), limits_(limits), isThere_(isThere) {}

    SceneParts run(const Ref<Node>& root, const Inheritance& above) {
        const NodeGraph graph(root);
        for (const auto& [node, children, instances] : graph.entries) {
            const auto divides = [&](std::size_t child) {
                return dividing_.contains(identityOf(*graph.entries[child].node));
            };
            const NodeClass& kind = classes_.of(*node);
            const bool hasParts = hasLevels(kind.role) || loadsFiles(*node) || as<land::World>(node);
            if (as<land::Tile>(node) || (!kind.drawsItself && (hasParts || std::ranges::any_of(children, divides))))
                dividing_.insert(identityOf(*node));
        }
        addPiece({split(root, above, parts_.top)}, above, parts_.top);
        return std::move(parts_);
    }

private:
    bool divides(const Ref<Node>& node) const { return node && dividing_.contains(identityOf(*node)); }

    void requireWithinLimits(std::size_t depth) {
        const bool isTooDeep = depth > limits_.maxDepth || isStackNearlyFull();
        if (!isTooDeep && ++visits_ <= limits_.maxInstances) return;
        throw Error(ErrorCode::LimitExceeded,
                    std::string("its levels of detail pass the limit ") + (isTooDeep ? "\"depth\"" : "\"instances\""));
    }

    std::optional<std::size_t> addPiece(Nodes nodes, const Inheritance& above, bool hasLevels = false) {
        const auto group = make<Group>();
        std::erase(nodes, nullptr);
        group->children = std::move(nodes);
        if (contentOfLevel(group) == LevelContent::Blank) return std::nullopt;
        parts_.pieces.push_back(
            {above.around(group->children.size() == 1 ? group->children.front() : group), hasLevels});
        return parts_.pieces.size() - 1;
    }

    void addPiece(Nodes nodes, const Inheritance& above, Branch& branch) {
        if (const auto piece = addPiece(std::move(nodes), above)) branch.pieces.push_back(*piece);
    }

    void addFile(const std::string& name, const Inheritance& above, Branch& branch) {
        if (!isThere_(name)) {
            branch.hasHole = true;
            return;
        }
        branch.files.push_back(parts_.files.size());
        parts_.files.push_back({name, above});
    }

    /// Adds the levels and the files in and below the node to the branch, and returns the rest, which may be null.
    Ref<Node> split(const Ref<Node>& node, const Inheritance& above, Branch& branch) {
        if (!divides(node)) return node;
        const NodeClass& kind = classes_.of(*node);
        const Matrix matrix = localMatrixOf(*node);
        const bool hasPlace = std::ranges::all_of(matrix.rows, [](const Vec4d& row) { return isFinite(row); });
        if (node->nodeMask == 0 || leavesWorld(*node, kind.role) || !hasPlace) return hidden();
        if (!path_.insert(identityOf(*node)).second) return nullptr;
        requireWithinLimits(path_.size());
        parts_.losesCallbacks = parts_.losesCallbacks || node->updateCallback;

        const Ref<Group> holder = holderLike(node, ownStateOf(*node, kind.role));
        const bool handsDown = holder->stateSet || kind.role == NodeRole::Terrain;
        Inheritance inner = above;
        inner.toRoot = matrix * above.toRoot;
        inner.world = nullptr;
        if (handsDown) inner.holders.push_back(holder);

        Nodes rest;
        if (const auto tile = as<land::Tile>(node)) {
            const double pixelError = (above.world ? *above.world : land::World()).pixelError;
            rest = splitLevels(as<LOD>(tile->plainLevels(pixelError)), inner, branch);
        } else if (hasLevels(kind.role)) {
            rest = splitLevels(as<LOD>(node), inner, branch);
        } else if (kind.role == NodeRole::Proxy) {
            for (const Slot& slot : slotsOf(*as<Group>(node)))
                rest.push_back(splitSlot(*as<Group>(node), slot, inner, branch));
        } else {
            const Children children(*node, kind);
            const std::vector<bool> isShown = shownChildrenOf(*node, kind, children.size());
            for (std::size_t i = 0; i < children.size(); ++i)
                rest.push_back(isShown[i] ? split(children[i], inner, branch) : hidden());
        }
        if (const auto world = as<land::World>(node)) addTiles(*world, inner, branch);
        path_.erase(identityOf(*node));

        std::erase(rest, nullptr);
        if (rest.empty()) return nullptr;
        const Ref<Group> group = matrix == Matrix() ? holderLike(holder, nullptr) : groupWith(matrix);
        group->name = node->name;
        group->userDataContainer = node->userDataContainer;
        group->stateSet = holder->stateSet;
        group->children = std::move(rest);
        return group;
    }

    /// Stands for what does not show, so that the export lists it.
    static Ref<Node> hidden() {
        const auto node = make<Node>();
        node->nodeMask = 0;
        return node;
    }

    Ref<Node> splitSlot(const Group& group, const Slot& slot, const Inheritance& above, Branch& branch) {
        if (slot.child) return split(group.children[*slot.child], above, branch);
        if (!slot.fileName.empty()) addFile(nameInDatabase(group, slot.fileName), above, branch);
        return nullptr;
    }

    void addTiles(const land::World& world, Inheritance above, Branch& branch) {
        const auto bare = make<land::World>();
        bare->layout = world.layout;
        bare->pixelError = world.pixelError;
        bare->holesAreOpen = world.holesAreOpen;
        above.world = bare;
        for (const auto& [slot, entry] : world.tiles) {
            above.slot = slot;
            addFile(entry.fileName, above, branch);
        }
    }

    /// Returns the rest, which only a LOD with a single stage has.
    Nodes splitLevels(const Ref<LOD>& lod, Inheritance above, Branch& branch) {
        const DetailLevels levels(*lod);
        requireWithinLimits(levels.stageCount());
        const auto contentOf = [&](const DetailLevel& level) {
            if (level.child) return contentOfLevel(lod->children[*level.child]);
            const bool isThere = !level.fileName.empty() && isThere_(nameInDatabase(*lod, level.fileName));
            return isThere ? LevelContent::Drawn : LevelContent::Missing;
        };
        const DetailLevels::Choice lasting = levels.withStandIns(levels.finest(), contentOf);
        const auto splitLasting = [&](std::size_t stage, Branch& into) {
            Nodes rest;
            for (const DetailLevel* level : lasting) {
                if (level->stage == stage) rest.push_back(splitSlot(*lod, *level, above, into));
            }
            return rest;
        };
        if (levels.stageCount() <= 1 || lasting.empty()) return splitLasting(0, branch);

        std::vector<Stage> stages(std::ranges::max(lasting, {}, &DetailLevel::stage)->stage + 1);
        for (std::size_t number = 0; number < stages.size(); ++number) {
            Stage& stage = stages[number];
            addPiece(splitLasting(number, stage.lasting), above, stage.lasting);
            if (number + 1 == stages.size()) break;

            DetailLevels::Choice passing = levels.ofStage(number);
            std::erase_if(passing, [&](const DetailLevel* level) { return std::ranges::count(lasting, level) > 0; });
            if (std::ranges::none_of(
                    passing, [&](const DetailLevel* level) { return contentOf(*level) == LevelContent::Missing; }))
                stage.passing = addPassingPiece(*lod, passing, above);
            const Branch& own = stage.lasting;
            if (!stage.passing && own.pieces.empty() && own.files.empty() && own.lods.empty()) continue;
            const std::size_t next = std::ranges::find(levels.all(), number + 1, &DetailLevel::stage)->slot;
            above.largestError = stage.error = std::min(above.largestError, errorBefore(lod, next, above.toRoot));
            above.hasCoarserLevel = true;
        }
        branch.lods.push_back(std::move(stages));
        return {};
    }

    std::optional<std::size_t> addPassingPiece(const LOD& lod, const DetailLevels::Choice& levels,
                                               const Inheritance& above) {
        Nodes nodes;
        const auto files = make<ProxyNode>();
        for (const DetailLevel* level : levels) {
            level->child ? nodes.push_back(lod.children[*level->child])
                         : files->fileNames.push_back(nameInDatabase(lod, level->fileName));
        }
        const bool hasLevels = !files->fileNames.empty() ||
                               std::ranges::any_of(nodes, [this](const Ref<Node>& node) { return divides(node); });
        if (!files->fileNames.empty()) nodes.push_back(files);
        return addPiece(std::move(nodes), above, hasLevels);
    }

    /// Of what shows until that slot comes into range.
    double errorBefore(const Ref<LOD>& lod, std::size_t slot, const Matrix& toRoot) {
        const LOD::Range& range = lod->ranges[slot];
        const double measure = lod->rangeMode == LOD::RangeMode::PixelSizeOnScreen ? range.minimum : range.maximum;
        // Surveys state their spheres, which saves measuring the meshes.
        const bool isStated = lod->centerMode == CenterMode::UserDefinedCenter && lod->userBound.radius > 0;
        const double radius = isStated ? lod->userBound.radius : extents_.of(lod).sphere.radius;
        const double error =
            geometricErrorAt(lod->rangeMode, measure, radius) * largestScaleOf(toRoot) * metresPerUnit_;
        return error > 0 && std::isfinite(error) ? error : 1;  // With 0, no client would ever show the finer levels.
    }

    const double metresPerUnit_;
    const Limits& limits_;
    const std::function<bool(const std::string&)>& isThere_;
    NodeClasses classes_;
    Extents extents_;
    std::unordered_set<const Object*> dividing_;  ///< The nodes with levels or files in or below them.
    std::unordered_set<const Object*> path_;
    std::uint64_t visits_ = 0;
    SceneParts parts_;
};

/// What shows from a stage on, given what does from the next one on.
Forest withFinerStages(Forest lasting, Forest passing, Forest finer, double error) {
    if (!passing.tiles.empty()) {
        if (!finer.hasHole) passing.tiles.front().adopt(std::move(finer.tiles), error);
        lasting.add(std::move(passing));
    } else if (lasting.tiles.empty()) {
        lasting.add(std::move(finer));
    } else if (!finer.tiles.empty()) {
        const auto isLeaf = [](const Tile& tile) { return tile.children.empty() && !tile.isExternal(); };
        const auto leaf = std::ranges::find_if(lasting.tiles, isLeaf);
        Tile& base = leaf != lasting.tiles.end() ? *leaf : lasting.tiles.emplace_back();
        base.adds = true;
        base.adopt(std::move(finer.tiles), error);
    }
    return lasting;
}

}  // namespace

Ref<Node> Inheritance::around(Ref<Node> node) const {
    const auto putBelow = [&](const Ref<Group>& group) {
        group->children = {node};
        node = group;
    };
    for (std::size_t i = holders.size(); i-- > 0;) putBelow(holderLike(holders[i], holders[i]->stateSet));
    if (toRoot != Matrix()) putBelow(groupWith(toRoot));
    return node;
}

SceneParts partsOf(const Ref<Node>& root, const Inheritance& inheritance, double metresPerUnit, const Limits& limits,
                   const std::function<bool(const std::string&)>& isThere) {
    return Splitter(metresPerUnit, limits, isThere).run(root, inheritance);
}

void Forest::add(Forest other) {
    std::ranges::move(other.tiles, std::back_inserter(tiles));
    hasHole = hasHole || other.hasHole;
}

Forest assemble(const Branch& branch, std::vector<Forest>& pieces, std::vector<Forest>& files) {
    Forest forest{.hasHole = branch.hasHole};
    for (const std::size_t piece : branch.pieces) forest.add(std::move(pieces[piece]));
    for (const std::size_t file : branch.files) forest.add(std::move(files[file]));
    for (const std::vector<Stage>& stages : branch.lods) {
        Forest levels;
        for (std::size_t i = stages.size(); i-- > 0;) {
            const auto& [lasting, passing, error] = stages[i];
            levels = withFinerStages(assemble(lasting, pieces, files), passing ? std::move(pieces[*passing]) : Forest(),
                                     std::move(levels), error);
        }
        forest.add(std::move(levels));
    }
    return forest;
}

}  // namespace osgserial::tiling
