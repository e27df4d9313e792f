// Attaching and detaching.

#include <osgserial/core/error.h>
#include <osgserial/meaning/child_removal.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>
#include <osgserial/spatial/scene_manager.h>
#include <osgserial/spatial/visitor.h>

#include <algorithm>

#include "instance_tree.h"

namespace osgserial {
namespace {

[[noreturn]] void refuseParent(const Node& parent, const std::string& reason) {
    throw Error(ErrorCode::Misuse, "the node " + inQuotes(parent.name) + " " + reason);
}

/// Whether one more or one less child leaves the others as they are.
bool treatsChildrenAlike(const ClassTraits& traits) {
    return !traits.drawsItself && !hasLevels(traits.role) && traits.role != NodeRole::Sequence &&
           traits.role != NodeRole::LevelsByError && traits.role != NodeRole::TerrainTile;
}

void requireOwnChildren(const TreeInstance& parent) {
    const Node& node = *parent.node;
    if (!parent.record->traits->isGroup && !parent.record->traits->isGeode) refuseParent(node, "cannot have children");
    if (node.provenance.standsFor) refuseParent(node, "stands for one of an unknown class");
    if (dynamic_cast<const PagedLOD*>(&node) != nullptr || dynamic_cast<const ProxyNode*>(&node) != nullptr)
        refuseParent(node, "pairs its children with file names; change both, and call refresh()");
}

/// OpenSceneGraph expects an entry for each child in these lists.
void addSettingsUpTo(Node& parent, std::size_t count) {
    const auto fill = [&](auto& list, const auto& value) { list.resize(std::max(list.size(), count), value); };
    if (auto* choice = dynamic_cast<Switch*>(&parent)) {
        if (choice->values.empty()) choice->values.assign(count - 1, true);
        fill(choice->values, choice->newChildDefaultValue);
    }
    if (auto* billboard = dynamic_cast<Billboard*>(&parent)) fill(billboard->positions, Vec3d());
    if (auto* choices = dynamic_cast<sim::MultiSwitch*>(&parent)) {
        for (std::vector<bool>& values : choices->switchSets) fill(values, choices->newChildDefaultValue);
    }
}

template <class Action>
void withChildrenOf(Node& parent, const Action& action) {
    if (auto* group = dynamic_cast<Group*>(&parent)) return action(group->children);
    action(static_cast<Geode&>(parent).drawables);
}

}  // namespace

void SceneManager::attach(Node& parent, const Ref<Node>& child) {
    const TreeInstance& holder = tree_.firstToChange(parent);
    requireOwnChildren(holder);
    if (!child) refuseParent(parent, "cannot be given a null child");
    forEachNode(child, [&](const Node& below) {
        if (&below == &parent) refuseParent(parent, "cannot be attached below itself");
    });
    const bool isIncremental = treatsChildrenAlike(*holder.record->traits);
    withChildrenOf(parent, [&]<class Child>(std::vector<Ref<Child>>& children) {
        if (!as<Child>(child)) refuseParent(parent, "is a Geode, which holds only drawables");
        children.push_back(as<Child>(child));
        addSettingsUpTo(parent, children.size());
        try {
            isIncremental ? tree_.childAppended(parent) : tree_.changed(parent);
        } catch (const Error&) {
            removeChild(parent, children.size() - 1);
            if (!isIncremental) tree_.changed(parent);
            throw;
        }
    });
}

void SceneManager::detach(Node& parent, const Node& child) {
    const TreeInstance& holder = tree_.firstToChange(parent);
    requireOwnChildren(holder);
    withChildrenOf(parent, [&](auto& children) {
        const auto found = std::ranges::find_if(children, [&](const auto& each) { return each.get() == &child; });
        if (found == children.end()) refuseParent(parent, "has no child " + inQuotes(child.name));
        const auto slot = static_cast<std::size_t>(found - children.begin());
        removeChild(parent, slot);
        treatsChildrenAlike(*holder.record->traits) ? tree_.childErased(parent, slot) : tree_.changed(parent);
    });
}

void SceneManager::refresh(const Node& node) {
    tree_.firstToChange(node);
    tree_.changed(node);
}

}  // namespace osgserial
