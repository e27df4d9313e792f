#pragma once

#include <osgserial/meaning/state.h>
#include <osgserial/spatial/scene_manager.h>

#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "node_record.h"

namespace osgserial {

/// The coordinates that a transform gives to all below it.
class WorldFrame {
public:
    void set(const Matrix& matrix) {
        toWorld_ = matrix;
        isInverted_ = false;
    }

    const Matrix& toWorld() const { return toWorld_; }
    /// Empty if the matrix flattens space or is not affine.
    const std::optional<Matrix>& fromWorld() const;

private:
    Matrix toWorld_;
    mutable std::optional<Matrix> fromWorld_;
    mutable bool isInverted_ = false;
};

/// What an instance takes over from its parent, and may add to.
struct Inherited {
    std::uint32_t commonMask = UINT32_MAX;  ///< The bits that all masks on the path have.
    bool isSwitchedOn = true;
    bool isFinest = true;
    bool isSteady = true;
    bool isInWorld = true;
    RenderBin bin = {};
    const WorldFrame* frame = nullptr;
    const Instance* level = nullptr;  ///< The last on the path whose parent is a LOD.
    const terrain::Terrain* terrain = nullptr;
};

/// What every Instance is.
struct TreeInstance : Instance {
    bool passes(std::uint32_t nodeMask) const;

    Inherited inherited;
    NodeRecord* record = nullptr;
    std::size_t placeInRecord = 0;
    std::unique_ptr<WorldFrame> ownFrame;
};

inline const TreeInstance& inTree(const Instance& instance) { return static_cast<const TreeInstance&>(instance); }

/// The instances and all below them, parents first.
Instances withDescendants(std::span<const Instance* const> tops);

/// A scene unfolded into a tree. It follows the changes that it is told of, and tells its observers.
class detail::InstanceTree {
public:
    /// While one lives, a change is an Error.
    class Reading {
    public:
        explicit Reading(InstanceTree& tree) : readers_(++tree.readers_) {}
        Reading(const Reading&) = delete;
        Reading& operator=(const Reading&) = delete;
        ~Reading() { --readers_; }

    private:
        int& readers_;
    };

    InstanceTree(const Ref<Node>& root, std::size_t maxInstances);

    const Instance& root() const { return instances_.front(); }
    std::span<const Instance* const> instancesOf(const Node& node) const;
    /// Throws Error during a search or a notice.
    void requireChangeable() const;
    /// The same, and also if the node is not in the scene.
    const TreeInstance& firstToChange(const Node& node) const;

    std::size_t idLimit() const { return instances_.size(); }
    std::size_t objectCount() const { return objectCount_; }
    const std::unordered_set<const Instance*>& lights() const { return lights_; }
    const std::unordered_set<const Instance*>& uncullables() const { return uncullables_; }

    /// The observer is told of all that there is.
    void observe(SceneObserver& observer);
    void forget(const SceneObserver& observer);

    void childAppended(const Node& parent);
    void childErased(const Node& parent, std::size_t slot);
    void moved(const Node& node, bool isTeleport);
    void changed(const Node& node);

private:
    TreeInstance& own(const Instance& instance) { return instances_[instance.id]; }
    const ClassTraits& traitsOf(const Node& node);

    TreeInstance& add(Ref<Node> node, const TreeInstance* parent, std::size_t slot);
    /// Adds the children from `firstSlot` on, and all below them; or if it throws, nothing.
    void grow(const Instances& tops, std::size_t firstSlot);
    void growBelow(const Instance& top, std::size_t firstSlot, Instances& made);
    /// Takes out instances that have been listed parents first.
    void release(const Instances& doomed);
    void inherit(TreeInstance& instance);
    void place(TreeInstance& instance);
    void enlist(const Instance& instance, bool isPresent);
    void tellObservers(const std::function<void(SceneObserver&)>& tell);

    std::size_t maxInstances_;
    std::deque<TreeInstance> instances_;  ///< By id.
    std::vector<std::uint32_t> freeIds_;
    std::unordered_map<const Node*, NodeRecord> records_;
    std::unordered_map<const std::type_info*, ClassTraits> classes_;
    std::unordered_set<const Instance*> lights_;
    std::unordered_set<const Instance*> uncullables_;
    std::size_t objectCount_ = 0;
    std::vector<SceneObserver*> observers_;
    Tessellator tessellator_;
    WorldFrame world_;
    int readers_ = 0;
};

}  // namespace osgserial
