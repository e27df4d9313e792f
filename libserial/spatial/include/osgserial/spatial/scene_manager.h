#pragma once

#include <osgserial/spatial/spatial_index.h>

#include <memory>

#pragma GCC visibility push(default)
namespace osgserial {

class ManagedScene;

namespace detail {
class InstanceTree;
}

/// Whose axes and units a move is given in. The local ones are those of the node's children.
enum class Space { Local, Parent, World };

/// Which objects a query sees. It never sees what a switch hides, and of a LOD the finest level in memory.
struct QueryFilter {
    std::uint32_t nodeMask = 0xFFFFFFFF;  ///< Every node on an object's path must share a bit with this.
    ObjectKind kinds = ObjectKind::Any;
    /// Regions and pairs test the triangles of meshes and shapes, not just their bounds. With world geometry they
    /// always do.
    bool isExact = false;
};

struct RayHit {
    const Instance* object = nullptr;
    double distance = 0;  ///< In the world's units, whatever the length of the ray's direction.
    Vec3d point;
    Vec3d normal;  ///< The triangle's, of length 1, on the side that the ray came from.
};

struct VisibilityQuery {
    View view;
    double aspect = 1;             ///< Width over height.
    double heightInPixels = 1080;  ///< For the LODs that choose by size on screen.
    std::uint32_t nodeMask = 0xFFFFFFFF;
    /// Also gives all levels of LODs, and what switches and masks hide, for a renderer that chooses for itself.
    bool includesHidden = false;
    bool isOrdered = true;  ///< False saves sorting.
};

struct Visibility {
    /// Something that one type of manager counts, such as "zones visited".
    struct Count {
        std::string name;
        std::size_t value = 0;
    };

    /// By render bin: back to front in bins that are sorted by depth, and front to back in the others.
    Instances objects;
    std::size_t culled = 0;  ///< The objects that were found to be out of sight.
    std::vector<Count> counts;
};

/// Changes a scene and answers questions about it. It comes from ManagedScene::createManager(). All types give the same
/// answers to queries; they differ in speed, and in what they find to be visible and lit.
///
/// A listener returns whether to go on, and must not change the scene. A number that is not finite is an Error.
class SceneManager : public SceneObserver {
public:
    using RayListener = std::function<bool(const RayHit&)>;
    using ObjectListener = std::function<bool(const Instance&)>;
    using PairListener = std::function<bool(const Instance&, const Instance&)>;

    /// The index, and then the manager, are told of all that is in the scene once the factory has returned.
    SceneManager(ManagedScene& scene, std::unique_ptr<SpatialIndex> index);

    const std::string& name() const { return name_; }
    const std::string& typeName() const { return typeName_; }
    ManagedScene& scene() const { return scene_; }

    /// Makes `child` the last child of a Group, or the last drawable of a Geode, that is in the scene.
    void attach(Node& parent, const Ref<Node>& child);
    /// Also removes the switch value, range or position that the parent has for it.
    void detach(Node& parent, const Node& child);

    // These move a MatrixTransform or PositionAttitudeTransform, and so all its instances. The world is that of the
    // first. It turns and scales about its position.
    void translate(Node& node, const Vec3d& offset, Space space = Space::Parent);
    void rotate(Node& node, const Quat& rotation, Space space = Space::Local);
    void scale(Node& node, const Vec3d& factors, Space space = Space::Local);
    /// Unlike translate(), it does not pass through what lies between.
    void teleport(Node& node, const Vec3d& position, Space space = Space::Parent);

    /// Call this after setting a transform's members yourself.
    void notifyMoved(const Node& node);
    /// Call this after any other change to a node, its arrays or its list of children. The instances below it are made
    /// anew.
    void refresh(const Node& node);

    /// The nearest triangle of each object that the ray meets, nearest first. A zero direction is an Error.
    std::vector<RayHit> castRay(const Ray& ray, const QueryFilter& filter = {}, std::size_t maxCount = SIZE_MAX);
    void castRay(const Ray& ray, const QueryFilter& filter, const RayListener& listener);

    /// The objects that touch a box, a sphere or a convex volume. The list is in the order of their ids.
    Instances findIn(const Region& region, const QueryFilter& filter = {});
    void findIn(const Region& region, const QueryFilter& filter, const ObjectListener& listener);

    /// Each pair of objects that touch, once, with the lower id first. The list is in that order too.
    std::vector<std::array<const Instance*, 2>> findPairs(const QueryFilter& filter = {});
    void findPairs(const QueryFilter& filter, const PairListener& listener);

    /// The highest world geometry under the point, or where there is none, the highest mesh. The point's z may be
    /// infinite. The hit's distance is the depth below the point.
    std::optional<RayHit> groundUnder(const Vec3d& point, const QueryFilter& filter = {});

    /// An object that is not cullable is always in sight.
    Visibility findVisible(const VisibilityQuery& query);

    /// The lights that reach the object, at most eight, nearest to the middle of its bounds first. Directional lights
    /// come before all others.
    Instances lightsFor(const Instance& object);

    virtual std::vector<DebugOutline> outlines() { return index_->outlines(); }

protected:
    const SpatialIndex& index() const { return *index_; }

    /// Adds the objects that may be seen, in any order, repeated or not, and any counts. Masks, levels, what is not
    /// cullable and the order are seen to afterwards. This one searches the index with the frustum.
    virtual void cull(const VisibilityQuery& query, Visibility& found);
    virtual bool reaches(const Instance& /*light*/, const Instance& /*object*/) { return true; }

private:
    friend class ManagedScene;

    ManagedScene& scene_;
    detail::InstanceTree& tree_;
    std::unique_ptr<SpatialIndex> index_;
    std::string name_;
    std::string typeName_;
};

}  // namespace osgserial
#pragma GCC visibility pop
