#include <osgserial/core/error.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/meaning/levels.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/meaning/substitutes.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/spatial/animator.h>
#include <osgserial/spatial/custom_drawing.h>
#include <osgserial/spatial/facing.h>
#include <osgserial/spatial/shown.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <deque>
#include <unordered_set>

namespace osgserial {
namespace {

class ShownWalk {
public:
    ShownWalk(const Viewing& viewing, const std::function<void(const ShownNode&)>& visit)
        : viewing_(viewing), visit_(visit) {}

    void run(const Ref<Node>& root) {
        if (!root || !isShown(*root)) return;
        if (viewing_.time) animator_.emplace(NodeGraph(root));
        Level& top = levels_.emplace_back();
        top.state = &top.ownState.emplace();
        top.ownState->apply(InheritedState::viewerDefaults());
        top.waiting = {{root, {}}};
        while (!levels_.empty()) levels_.back().waiting.empty() ? leave() : enterNext(levels_.back());
    }

private:
    struct Child {
        Ref<Node> node;
        Matrix toParent;
    };

    /// A node on the path, with what its children inherit.
    struct Level {
        Matrix toWorld;
        const InheritedState* state = nullptr;
        std::optional<InheritedState> ownState;
        const terrain::Terrain* terrain = nullptr;
        std::vector<Child> waiting;  ///< The next is the last.
    };

    /// What is worked out once for a node, however many instances it has.
    struct Derived {
        NodePose pose;
        Ref<Node> substitute;
    };

    bool isShown(const Node& node) {
        return (node.nodeMask & viewing_.mask) != 0 && !leavesWorld(node, classes_.of(node).role);
    }

    void enterNext(Level& outer) {
        constexpr std::uint64_t mostVisits = 200'000'000;
        if (++visits_ > mostVisits)
            throw Error(ErrorCode::LimitExceeded, "the scene shows more than 200 million instances of nodes");
        auto [node, toParent] = std::move(outer.waiting.back());
        outer.waiting.pop_back();
        path_.push_back(node);
        onPath_.insert(identityOf(*node));

        const NodeClass& kind = classes_.of(*node);
        const Derived& derived = derivedFrom(node, kind, outer.terrain);
        if (isTransform(kind.role)) toParent = matrixOf(*node, kind, derived.pose, outer.toWorld) * toParent;
        Level& level = levels_.emplace_back();
        level.toWorld = toParent * outer.toWorld;
        level.terrain =
            kind.role == NodeRole::Terrain ? static_cast<const terrain::Terrain*>(node.get()) : outer.terrain;
        level.state = outer.state;
        if (const auto set = derived.pose.stateSet ? derived.pose.stateSet : ownStateOf(*node, kind.role)) {
            level.state = &level.ownState.emplace(*outer.state);
            level.ownState->apply(*set);
        }
        const bool hasPlace = std::ranges::all_of(toParent.rows, [](const Vec4d& row) { return isFinite(row); });
        const std::vector<Ref<Node>> hidden =
            hasPlace ? chooseChildren(node, kind, derived, level) : std::vector<Ref<Node>>();
        visit_({*node, kind.role, geometryOf(*node, kind, derived), toParent, level.toWorld, *level.state, path_,
                level.waiting.size(), hidden});
    }

    void leave() {
        levels_.pop_back();
        if (path_.empty()) return;
        onPath_.erase(identityOf(*path_.back()));
        path_.pop_back();
    }

    const Derived& derivedFrom(const Ref<Node>& node, const NodeClass& kind, const terrain::Terrain* terrain) {
        const bool isPosed = animator_ && animator_->affects(*node);
        const bool isTessellated = kind.role == NodeRole::Shape || kind.role == NodeRole::TerrainTile;
        if (node->provenance.standsFor || !(isPosed || isTessellated || kind.drawsItself)) return nothing_;
        const auto [known, isNew] = derived_.try_emplace(node);
        auto& [pose, substitute] = known->second;
        if (!isNew) return known->second;
        if (isPosed) pose = animator_->poseOf(*node, *viewing_.time);
        if (kind.drawsItself) {
            substitute = dynamic_cast<const CustomDrawing&>(*node).finestDrawing();
        } else if (kind.role == NodeRole::Shape) {
            const auto& drawable = static_cast<const ShapeDrawable&>(*node);
            substitute = osgserial::geometryOf(tessellator_(drawable), drawable.color);
        } else if (kind.role == NodeRole::TerrainTile) {
            substitute = substituteFor(static_cast<const terrain::TerrainTile&>(*node), terrain);
        }
        return known->second;
    }

    static const Geometry* geometryOf(const Node& node, const NodeClass& kind, const Derived& derived) {
        if (kind.role == NodeRole::Shape) return static_cast<const Geometry*>(derived.substitute.get());
        if (kind.role != NodeRole::Geometry || node.provenance.standsFor) return nullptr;
        return derived.pose.geometry ? derived.pose.geometry.get() : &meshOf(static_cast<const Geometry&>(node));
    }

    Matrix matrixOf(const Node& node, const NodeClass& kind, const NodePose& pose, const Matrix& outerToWorld) const {
        if (kind.role != NodeRole::AutoTransform || !viewing_.eye)
            return pose.matrix ? *pose.matrix : localMatrixOf(node);
        const auto& facing = static_cast<const AutoTransform&>(node);
        return facingMatrix(facing, outerToWorld * viewMatrixOf(viewing_.eye->view),
                            viewing_.eye->pixelSizeAt(facing.position, outerToWorld));
    }

    Matrix matrixOfBoard(const Billboard& billboard, std::size_t child, const Matrix& toWorld) const {
        const Vec3d position = positionOfChild(billboard, child);
        return viewing_.eye ? facingMatrix(billboard, position, toWorld * viewMatrixOf(viewing_.eye->view))
                            : Matrix::translation(position);
    }

    /// Returns the others.
    std::vector<Ref<Node>> chooseChildren(const Ref<Node>& node, const NodeClass& kind, const Derived& derived,
                                          Level& level) {
        std::vector<Ref<Node>> hidden;
        const auto offer = [&](Ref<Node> child, bool isChosen, const Matrix& toParent) {
            if (!child || onPath_.contains(identityOf(*child))) return;
            if (!isChosen || !isShown(*child)) return hidden.push_back(std::move(child));
            level.waiting.push_back({std::move(child), toParent});
        };
        if (kind.drawsItself || kind.role == NodeRole::TerrainTile) {
            offer(derived.substitute, true, {});
            return hidden;
        }
        const Children children(*node, kind);
        std::optional<double> measure;
        if (viewing_.eye && hasLevels(kind.role))
            measure = viewing_.eye->measureOf(static_cast<const LOD&>(*node), extents_.of(node).sphere, level.toWorld);
        std::vector<bool> isChosen = derived.pose.shownChildren
                                         ? *derived.pose.shownChildren
                                         : shownChildrenOf(*node, kind, children.size(), measure);
        isChosen.resize(children.size());
        for (std::size_t i = 0; i < children.size(); ++i) {
            const bool isBoard = kind.role == NodeRole::Billboard;
            offer(children[i], isChosen[i],
                  isBoard ? matrixOfBoard(static_cast<const Billboard&>(*node), i, level.toWorld) : Matrix());
        }
        std::ranges::reverse(level.waiting);
        return hidden;
    }

    const Viewing& viewing_;
    const std::function<void(const ShownNode&)>& visit_;
    NodeClasses classes_;
    Extents extents_;
    Tessellator tessellator_{viewing_.limits};
    std::optional<Animator> animator_;
    std::unordered_map<Ref<Node>, Derived> derived_;
    const Derived nothing_ = {};
    std::deque<Level> levels_;
    std::vector<Ref<Node>> path_;
    std::unordered_set<const Object*> onPath_;
    std::uint64_t visits_ = 0;
};

}  // namespace

double Eye::pixelSizeAt(const Vec3d& point, const Matrix& toWorld) const {
    const double depth = dot(transformPoint(point, toWorld) - view.eye, normalized(view.center - view.eye));
    const double pixelsPerUnit = projectionMatrixOf(view, 1, 1, 2).rows[1].y * heightInPixels / 2;  // At a depth of 1.
    return std::abs(depth) / pixelsPerUnit / largestScaleOf(toWorld);
}

double Eye::measureOf(const LOD& lod, const BoundingSphered& sphere, const Matrix& toWorld) const {
    return osgserial::measureOf(lod, sphere, transformPoint(view.eye, inverseOf(toWorld).value_or(Matrix())),
                                pixelSizeAt(sphere.center, toWorld));
}

void forEachShownNode(const Ref<Object>& root, const Viewing& viewing,
                      const std::function<void(const ShownNode&)>& visit) {
    ShownWalk(viewing, visit).run(worldOf(root));
}

void forEachShown(const Ref<Object>& root, const Viewing& viewing, const std::function<void(const Shown&)>& visit) {
    forEachShownNode(root, viewing, [&](const ShownNode& each) {
        if (each.geometry != nullptr) visit({*each.geometry, each.toWorld, each.state, each.path});
    });
}

}  // namespace osgserial
