#include "instance_tree.h"

#include <osgserial/core/error.h>
#include <osgserial/meaning/box_builder.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/node_graph.h>

#include <utility>

namespace osgserial {
namespace {

Vec3d originOf(const Instance& instance) { return transformPoint({}, *instance.toWorld); }

[[noreturn]] void refuseInstances(std::size_t limit) {
    throw Error(ErrorCode::LimitExceeded,
                "the scene has more than " + std::to_string(limit) +
                    " instances of nodes, which is the limit \"instances\" of a scene manager");
}

/// No more than unfolding the graph would make.
double leastInstancesOf(const Ref<Node>& root) {
    NodeClasses classes;
    std::vector<double> counts;
    for (const NodeGraph::Entry& entry : NodeGraph(root).entries) {
        double count = 1;
        if (!classes.of(*entry.node).drawsItself) {
            for (const std::size_t child : entry.children) count += counts[child];
        }
        counts.push_back(count);
    }
    return counts.back();
}

}  // namespace

const std::optional<Matrix>& WorldFrame::fromWorld() const {
    if (!isInverted_) {
        fromWorld_ = isAffine(toWorld_) ? inverseOf(toWorld_) : std::nullopt;
        isInverted_ = true;
    }
    return fromWorld_;
}

std::vector<Ref<Node>> Instance::path() const {
    std::vector<Ref<Node>> nodes;
    for (const Instance* step = this; step != nullptr; step = step->parent) nodes.push_back(step->node);
    std::ranges::reverse(nodes);
    return nodes;
}

bool TreeInstance::passes(std::uint32_t nodeMask) const {
    const Instance* step = this;
    for (; step != nullptr && (inTree(*step).inherited.commonMask & nodeMask) == 0; step = step->parent) {
        if ((step->node->nodeMask & nodeMask) == 0) return false;
    }
    return true;
}

Instances withDescendants(std::span<const Instance* const> tops) {
    Instances all, waiting(tops.rbegin(), tops.rend());
    while (!waiting.empty()) {
        const Instance* next = all.emplace_back(waiting.back());
        waiting.pop_back();
        waiting.insert(waiting.end(), next->children.rbegin(), next->children.rend());
    }
    return all;
}

namespace detail {

InstanceTree::InstanceTree(const Ref<Node>& root, std::size_t maxInstances)
    : maxInstances_(std::min<std::size_t>(maxInstances, UINT32_MAX)) {
    if (!root) throw Error(ErrorCode::Misuse, "a managed scene needs a root");
    grow({&add(root, nullptr, 0)}, 0);
}

std::span<const Instance* const> InstanceTree::instancesOf(const Node& node) const {
    const auto found = records_.find(&node);
    if (found == records_.end()) return {};
    return found->second.instances;
}

void InstanceTree::requireChangeable() const {
    if (readers_ > 0) throw Error(ErrorCode::Misuse, "a listener or observer cannot change the scene");
}

const TreeInstance& InstanceTree::firstToChange(const Node& node) const {
    requireChangeable();
    const std::span<const Instance* const> all = instancesOf(node);
    if (all.empty()) throw Error(ErrorCode::Misuse, "the node " + inQuotes(node.name) + " is not in the scene");
    return inTree(*all.front());
}

void InstanceTree::observe(SceneObserver& observer) {
    const Reading reading(*this);
    observer.added(withDescendants(Instances{&root()}));
    observers_.push_back(&observer);
}

void InstanceTree::forget(const SceneObserver& observer) { std::erase(observers_, &observer); }

void InstanceTree::tellObservers(const std::function<void(SceneObserver&)>& tell) {
    const Reading reading(*this);
    for (SceneObserver* observer : observers_) tell(*observer);
}

const ClassTraits& InstanceTree::traitsOf(const Node& node) {
    return classes_.try_emplace(&typeid(node), node).first->second;
}

TreeInstance& InstanceTree::add(Ref<Node> node, const TreeInstance* parent, std::size_t slot) {
    if (instances_.size() - freeIds_.size() >= maxInstances_) refuseInstances(maxInstances_);
    // Where much is shared, a count of the graph refuses a scene long before it has filled the memory.
    constexpr std::size_t worthCounting = 100'000;
    if (instances_.size() == worthCounting && freeIds_.empty() && records_.size() < worthCounting / 2 &&
        leastInstancesOf(root().node) > static_cast<double>(maxInstances_))
        refuseInstances(maxInstances_);
    NodeRecord& record = records_[node.get()];
    if (record.instances.empty())
        record.describe(*node, traitsOf(*node), parent != nullptr ? parent->inherited.terrain : nullptr, tessellator_);
    if (freeIds_.empty()) {
        freeIds_.push_back(static_cast<std::uint32_t>(instances_.size()));
        instances_.emplace_back().id = freeIds_.back();
    }
    TreeInstance& instance = instances_[freeIds_.back()];
    freeIds_.pop_back();

    instance.node = std::move(node);
    instance.parent = parent;
    instance.slot = static_cast<std::uint32_t>(slot);
    instance.record = &record;
    instance.placeInRecord = record.instances.size();
    record.instances.push_back(&instance);
    if (parent != nullptr) own(*parent).children.push_back(&instance);
    inherit(instance);
    return instance;
}

void InstanceTree::inherit(TreeInstance& instance) {
    const NodeRecord& record = *instance.record;
    Inherited inherited{.frame = &world_};
    bool hasOwnFrame = isTransform(record.traits->role);
    if (instance.parent != nullptr) {
        const TreeInstance& parent = inTree(*instance.parent);
        const ClassTraits& parentClass = *parent.record->traits;
        inherited = parent.inherited;
        if (hasLevels(parentClass.role)) inherited.level = &instance;
        if (!parent.record->showsChild(instance.slot))
            (hasLevels(parentClass.role) ? inherited.isFinest : inherited.isSwitchedOn) = false;
        hasOwnFrame = hasOwnFrame || parentClass.role == NodeRole::Billboard;
    }
    if (hasOwnFrame) inherited.frame = (instance.ownFrame = std::make_unique<WorldFrame>()).get();
    if (record.traits->role == NodeRole::Terrain)
        inherited.terrain = static_cast<const terrain::Terrain*>(instance.node.get());
    if (const auto state = ownStateOf(*instance.node, record.traits->role)) inherited.bin.apply(*state);
    inherited.commonMask &= instance.node->nodeMask;
    inherited.isSteady = inherited.isSteady && record.isSteady;
    inherited.isInWorld = inherited.isInWorld && !record.leavesWorld;

    instance.inherited = inherited;
    instance.kind = record.kind;
    instance.toWorld = &inherited.frame->toWorld();
    instance.isCullable = inherited.isSteady || instance.kind != ObjectKind::None;  // An object is listed by place().
    enlist(instance, true);
    place(instance);
}

void InstanceTree::place(TreeInstance& instance) {
    if (instance.ownFrame) {
        Matrix matrix = localMatrixOf(*instance.node);
        if (const Instance* parent = instance.parent; parent != nullptr && !isAbsolute(*instance.node)) {
            if (inTree(*parent).record->traits->role == NodeRole::Billboard)
                matrix = Matrix::translation(positionOfChild(*parent->node, instance.slot));
            matrix = matrix * *parent->toWorld;
        }
        instance.ownFrame->set(matrix);
    }
    const Inherited& inherited = instance.inherited;
    instance.bounds = inherited.isInWorld ? movedBox(instance.record->bounds, *instance.toWorld) : BoundingBoxd();
    if (instance.kind == ObjectKind::None) return;

    const bool isCullable = inherited.isSteady && instance.record->isCullable && !isEmpty(instance.bounds);
    if (std::exchange(instance.isCullable, isCullable) == isCullable) return;
    if (isCullable) {
        uncullables_.erase(&instance);
    } else {
        uncullables_.insert(&instance);
    }
}

void InstanceTree::enlist(const Instance& instance, bool isPresent) {
    if (instance.kind == ObjectKind::None) return;
    if (isPresent) {
        ++objectCount_;
        if (instance.kind == ObjectKind::Light) lights_.insert(&instance);
    } else {
        --objectCount_;
        lights_.erase(&instance);
        uncullables_.erase(&instance);
    }
}

void InstanceTree::grow(const Instances& tops, std::size_t firstSlot) {
    Instances made;
    try {
        for (const Instance* top : tops) growBelow(*top, firstSlot, made);
    } catch (...) {
        for (auto& [node, record] : records_) record.isOnPath = false;
        for (const Instance* top : tops)
            std::erase_if(own(*top).children, [&](const Instance* child) { return child->slot >= firstSlot; });
        release(made);
        throw;
    }
    tellObservers([&](SceneObserver& observer) { observer.added(made); });
}

void InstanceTree::growBelow(const Instance& top, std::size_t firstSlot, Instances& made) {
    constexpr std::size_t emptySlotsPerInstance = 16;
    const auto markPathToTop = [&](bool isOnPath) {
        for (const Instance* step = &top; step != nullptr; step = step->parent)
            inTree(*step).record->isOnPath = isOnPath;
    };
    markPathToTop(true);
    std::size_t slot = firstSlot, emptySlots = 0;
    for (const TreeInstance* parent = &inTree(top); parent != &top || slot < parent->record->children.size();) {
        if (slot >= parent->record->children.size()) {
            parent->record->isOnPath = false;
            slot = parent->slot + 1;
            parent = &inTree(*parent->parent);
            continue;
        }
        Ref<Node> child = parent->record->children[slot];
        if (const auto known = records_.find(child.get());
            !child || (known != records_.end() && known->second.isOnPath)) {
            if (++emptySlots / emptySlotsPerInstance > maxInstances_) refuseInstances(maxInstances_);
            ++slot;
            continue;
        }
        parent = &add(std::move(child), parent, std::exchange(slot, 0));
        parent->record->isOnPath = true;
        made.push_back(parent);
    }
    markPathToTop(false);
}

void InstanceTree::release(const Instances& doomed) {
    std::for_each(doomed.rbegin(), doomed.rend(), [&](const Instance* each) {
        TreeInstance& instance = own(*each);
        enlist(instance, false);
        Instances& peers = instance.record->instances;
        own(*peers.back()).placeInRecord = instance.placeInRecord;
        peers[instance.placeInRecord] = peers.back();
        peers.pop_back();
        if (peers.empty()) records_.erase(instance.node.get());
        freeIds_.push_back(instance.id);
        instance = {};
        instance.id = freeIds_.back();
    });
}

void InstanceTree::childAppended(const Node& parent) {
    const NodeRecord& record = records_.at(&parent);
    grow(Instances(record.instances), record.children.size() - 1);
}

void InstanceTree::childErased(const Node& parent, std::size_t slot) {
    const auto isErased = [&](const Instance* child) { return child->slot == slot; };
    Instances tops;
    for (const Instance* holder : instancesOf(parent))
        std::ranges::copy_if(holder->children, std::back_inserter(tops), isErased);
    const Instances doomed = withDescendants(tops);
    tellObservers([&](SceneObserver& observer) { observer.removing(doomed); });
    for (const Instance* holder : instancesOf(parent)) {
        std::erase_if(own(*holder).children, isErased);
        for (const Instance* child : holder->children) own(*child).slot -= child->slot > slot ? 1 : 0;
    }
    release(doomed);
}

void InstanceTree::moved(const Node& node, bool isTeleport) {
    std::vector<SceneObserver::Move> moves;
    for (const Instance* instance : withDescendants(instancesOf(node)))
        moves.push_back({instance, originOf(*instance), instance->bounds, isTeleport});
    for (const SceneObserver::Move& move : moves) place(own(*move.instance));
    tellObservers([&](SceneObserver& observer) { observer.moved(moves); });
}

void InstanceTree::changed(const Node& node) {
    NodeRecord& record = records_.at(&node);
    const Instances tops = record.instances;
    Instances doomed = withDescendants(tops);
    tellObservers([&](SceneObserver& observer) { observer.removing(doomed); });
    std::erase_if(doomed, [&](const Instance* instance) { return instance->node.get() == &node; });
    release(doomed);

    record.describe(node, traitsOf(node), inTree(*tops.front()).inherited.terrain, tessellator_);
    for (const Instance* top : tops) {
        enlist(*top, false);
        own(*top).children.clear();
        inherit(own(*top));
    }
    tellObservers([&](SceneObserver& observer) { observer.added(tops); });
    grow(tops, 0);
}

}  // namespace detail
}  // namespace osgserial
