#include <osgserial/core/file_names.h>
#include <osgserial/meaning/children.h>
#include <osgserial/meaning/levels.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/custom_drawing.h>
#include <osgserial/spatial/node_graph.h>
#include <osgserial/spatial/visitor.h>

#include <algorithm>
#include <span>

namespace osgserial {
namespace {

bool valueAt(const std::vector<bool>& values, std::size_t position, bool beyondTheEnd) {
    return position < values.size() ? values[position] : beyondTheEnd;
}

bool isFirstFrame(const Sequence& sequence, std::size_t child) {
    const bool isStopped = sequence.mode == Sequence::Mode::Stop || sequence.numRepeats == 0;
    return !(isStopped && sequence.clearOnStop) &&
           child == std::min(static_cast<std::size_t>(sequence.begin), sequence.children.size() - 1);
}

struct NamedFiles {
    std::span<const std::string> names = {};
    std::string_view folder = {};
    bool areLoaded = false;
};

NamedFiles namedFilesOf(const Object& node) {
    if (const auto* paged = dynamic_cast<const PagedLOD*>(&node))
        return {paged->fileNames, paged->databasePath, !paged->disableExternalChildrenPaging};
    if (const auto* proxy = dynamic_cast<const ProxyNode*>(&node))
        return {proxy->fileNames, proxy->databasePath, proxy->loadingMode != ProxyNode::LoadingMode::NotAutomatically};
    return {};
}

}  // namespace

Children::Children(const Node& node, const NodeClass& kind) {
    if (node.provenance.standsFor) {
        made_ = childrenOf(node);
    } else if (kind.drawsItself) {
        made_ = {dynamic_cast<const CustomDrawing&>(node).drawing()};
    } else if (kind.isGeode) {
        drawables_ = &static_cast<const Geode&>(node).drawables;
    } else if (kind.isGroup && kind.role != NodeRole::TerrainTile) {
        children_ = &static_cast<const Group&>(node).children;
    }
}

bool isSwitchedOn(const Node& parent, NodeRole role, std::size_t child, const std::vector<bool>* values) {
    if (parent.provenance.standsFor) return true;
    if (role == NodeRole::Switch) {
        const auto& choice = static_cast<const Switch&>(parent);
        if (values == nullptr) values = &choice.values;
        return values->empty() || valueAt(*values, child, choice.newChildDefaultValue);
    }
    if (role == NodeRole::MultiSwitch) {
        const auto& choice = static_cast<const sim::MultiSwitch&>(parent);
        if (values == nullptr && choice.activeSwitchSet < choice.switchSets.size())
            values = &choice.switchSets[choice.activeSwitchSet];
        return values != nullptr && valueAt(*values, child, false);
    }
    return role != NodeRole::Sequence || isFirstFrame(static_cast<const Sequence&>(parent), child);
}

std::vector<bool> shownChildrenOf(const Node& node, const NodeClass& kind, std::size_t count,
                                  std::optional<double> measure) {
    std::vector<bool> isShown(count);
    if (!hasLevels(kind.role)) {
        for (std::size_t child = 0; child < count; ++child)
            isShown[child] = kind.role == NodeRole::LevelsByError ? child == 0 : isSwitchedOn(node, kind.role, child);
        return isShown;
    }
    const auto& lod = static_cast<const LOD&>(node);
    const DetailLevels levels(lod);
    const auto contentOf = [&](const DetailLevel& level) {
        if (!measure) return level.child ? contentOfLevel(lod.children[*level.child]) : LevelContent::Missing;
        return level.child || kind.role == NodeRole::Lod ? LevelContent::Drawn : LevelContent::Missing;
    };
    for (const DetailLevel* level : levels.withStandIns(measure ? levels.at(*measure) : levels.finest(), contentOf)) {
        if (level->child && *level->child < count) isShown[*level->child] = true;
    }
    return isShown;
}

Vec3d positionOfChild(const Node& billboard, std::size_t child) {
    const std::vector<Vec3d>& positions = static_cast<const Billboard&>(billboard).positions;
    return child < positions.size() ? positions[child] : Vec3d();
}

std::vector<Slot> slotsOf(const Group& group) {
    const NamedFiles files = namedFilesOf(group);
    const bool includesFiles = std::ssize(group.children) > std::ranges::count_if(files.names, &std::string::empty);
    std::vector<Slot> slots;
    std::size_t child = 0;
    for (const std::string& name : files.names) {
        Slot& slot = slots.emplace_back();
        if ((name.empty() || includesFiles) && child < group.children.size()) {
            slot.child = child++;
        } else if (files.areLoaded) {
            slot.fileName = name;
        }
    }
    while (child < group.children.size()) slots.push_back({child++});
    return slots;
}

bool loadsFiles(const Node& node) {
    if (namedFilesOf(node).names.empty()) return false;
    return std::ranges::any_of(slotsOf(static_cast<const Group&>(node)),
                               [](const Slot& slot) { return !slot.fileName.empty(); });
}

std::vector<Ref<Group>> groupsLoadingFilesInPlace(const Ref<Object>& root) {
    const NodeGraph graph(root);
    NodeClasses classes;
    std::vector<bool> leadsToFiles;
    for (const auto& [node, children, instances] : graph.entries) {
        const NodeClass& kind = classes.of(*node);
        const auto leads = [&](std::size_t child) { return bool(leadsToFiles[child]); };
        leadsToFiles.push_back(kind.isGroup && !isTransform(kind.role) && !node->provenance.standsFor &&
                               (loadsFiles(*node) || std::ranges::any_of(children, leads)));
    }
    std::vector<Ref<Group>> groups;
    std::vector<bool> isReached(graph.entries.size());
    for (std::size_t i = graph.entries.size(); i-- > 0;) {
        if (!leadsToFiles[i] || !(isReached[i] || i + 1 == graph.entries.size())) continue;
        groups.push_back(as<Group>(graph.entries[i].node));
        for (const std::size_t child : graph.entries[i].children) isReached[child] = true;
    }
    return groups;
}

bool includesFile(const Object& owner, const std::string& fileName) {
    const std::span<const std::string> names = namedFilesOf(owner).names;
    if (names.empty() || static_cast<const Group&>(owner).children.empty()) return false;
    const auto slot = static_cast<std::size_t>(&fileName - names.data());
    return slotsOf(static_cast<const Group&>(owner)).at(slot).child.has_value();
}

std::string nameInDatabase(const Object& owner, std::string_view fileName) {
    std::string name(isAbsoluteName(fileName) ? "" : namedFilesOf(owner).folder);
    if (!name.empty() && !name.ends_with('/') && !name.ends_with('\\')) name += '/';
    return name += fileName;
}

}  // namespace osgserial
