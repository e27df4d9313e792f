#include <osgserial/assets/common_origin.h>
#include <osgserial/core/clone.h>
#include <osgserial/math/boxes.h>
#include <osgserial/meaning/children.h>
#include <osgserial/meaning/substitutes.h>
#include <osgserial/platform/memory.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/custom_drawing.h>
#include <osgserial/spatial/paged_grid.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>
#include <utility>

#include "mesh_mover.h"
#include "operations.h"
#include "sensitivity.h"

namespace osgserial::edit {
namespace {

/// Up to this error, an instance stays shared and a shape stays a shape.
constexpr double negligibleError = 1e-4;

bool isFixedTransform(const Node& node) {
    return (isExactly<MatrixTransform>(node) || isExactly<PositionAttitudeTransform>(node) ||
            isExactly<Transform>(node)) &&
           !node.updateCallback && !node.eventCallback && isAffine(localMatrixOf(node));
}

bool showsNowhere(const Node& node) {
    return !std::ranges::all_of(localMatrixOf(node).rows, [](const Vec4d& row) { return isFinite(row); });
}

/// With the node's name, mask, state and callbacks.
Ref<Group> emptyGroupLike(const Node& node) {
    auto group = make<Group>();
    static_cast<Node&>(*group) = node;
    group->provenance = {};
    group->described = {};
    return group;
}

Ref<Node> asOneNode(const std::vector<PlacedNode>& parts) {
    if (parts.size() == 1) return belowTransform(parts.front().node, parts.front().matrix);
    auto group = make<Group>();
    for (const auto& [node, matrix] : parts) group->children.push_back(belowTransform(node, matrix));
    return group;
}

/// Builds the scene anew from the root down. Fixed transforms go into the vertices, so every new node is in the
/// coordinates of the result.
class Reprojection {
public:
    Reprojection(const Context& context, const PointMap& move) : context_(context), move_(move), meshes_(move) {}

    Ref<Node> run(const Ref<Node>& root) {
        const NodeGraph graph(root);
        const std::vector<Sensitivity> sensitivities = sensitivitiesOf(graph);
        for (std::size_t i = 0; i < graph.entries.size(); ++i) {
            Record& record = records_[graph.entries[i].node];
            record.isInstanced = graph.entries[i].instances > 1;
            record.keepsCoordinates = sensitivities[i].toCoordinates || sensitivities[i].toAnything;
        }
        return asOneNode(visit(root, {}));
    }

    double largestError() const { return largestError_; }

private:
    /// What a node inherits.
    struct Above {
        Matrix toWorld;
        const terrain::Terrain* terrain = nullptr;
    };

    struct Record {
        bool isInstanced = false;
        bool keepsCoordinates = false;
        bool isOnPath = false;
        std::optional<BoundingBoxd> box;  ///< In its parent's coordinates.
        Matrix lastToWorld;
        std::vector<PlacedNode> last;
    };

    /// What takes the place of the node. Nothing does for null, and for a link that closes a cycle.
    std::vector<PlacedNode> visit(const Ref<Node>& node, const Above& above) {
        if (!node) return {};
        Record& record = records_[node];
        if (record.isOnPath) return {};
        if (!record.last.empty() && record.lastToWorld == above.toWorld) return record.last;
        requireWithinLimits();
        record.isOnPath = true;
        record.last = moved(node, above);
        record.lastToWorld = above.toWorld;
        record.isOnPath = false;
        return record.last;
    }

    void requireWithinLimits() {
        const char* limit = isStackNearlyFull()                                      ? "depth"
                            : ++visits_ > context_.limits.maxInstances               ? "instances"
                            : meshes_.verticesMoved() > context_.limits.maxTriangles ? "triangles"
                                                                                     : nullptr;
        if (limit != nullptr) {
            throw Error(ErrorCode::LimitExceeded,
                        std::string("reprojecting the scene would pass the limit \"") + limit + '"');
        }
    }

    std::vector<PlacedNode> moved(const Ref<Node>& node, const Above& above) {
        const NodeClass& kind = classes_.of(*node);
        if (leavesWorld(*node, kind.role) || showsNowhere(*node)) return {{node}};
        const bool cannotBend = node->provenance.standsFor || kind.role == NodeRole::Billboard || loadsFiles(*node) ||
                                as<PagedGrid>(node) || (isTransform(kind.role) && !isFixedTransform(*node));
        const bool isDescribed = kind.drawsItself || kind.role == NodeRole::Shape || kind.role == NodeRole::TerrainTile;
        const bool isMesh = kind.role == NodeRole::Geometry && isExactly<Geometry>(*node);
        const bool mustStayWhole = cannotBend || !(isDescribed || isMesh || kind.isGroup || kind.isGeode);
        if (mustStayWhole || isDescribed || records_[node].isInstanced) {
            const AffineFit fit = fitAround(node, above.toWorld);
            if (mustStayWhole || fit.error <= negligibleError) {
                largestError_ = std::max(largestError_, fit.error);
                return {{node, above.toWorld * fit.matrix}};
            }
        }
        if (isMesh) return meshes_.moved(*as<Geometry>(node), above.toWorld, records_[node].keepsCoordinates);
        if (kind.role == NodeRole::Shape) return movedShape(as<ShapeDrawable>(node), above);
        if (isDescribed) return {{movedDrawing(node, above)}};
        if (kind.isGeode) return movedGeode(*as<Geode>(node), above);
        return {{movedGroup(as<Group>(node), kind.role, above)}};
    }

    AffineFit fitAround(const Ref<Node>& node, const Matrix& toWorld) {
        std::optional<BoundingBoxd>& box = records_[node].box;
        if (!box) box = worldBounds(NodeGraph(node));
        // What has no extent, such as a light, lies at the origin of its coordinates.
        return affineWithin(transformBox(isEmpty(*box) ? BoundingBoxd{{}, {}} : *box, toWorld), move_);
    }

    std::vector<PlacedNode> movedShape(const Ref<ShapeDrawable>& shape, const Above& above) {
        const Ref<Geometry> mesh = geometryOf(tessellator_(*shape), shape->color);
        static_cast<Node&>(*mesh) = *emptyGroupLike(*shape);
        return meshes_.moved(*mesh, above.toWorld, records_[shape].keepsCoordinates);
    }

    Ref<Node> movedDrawing(const Ref<Node>& node, const Above& above) {
        const auto tile = as<terrain::TerrainTile>(node);
        const Ref<Node> drawing = tile ? substituteFor(*tile, above.terrain) : as<CustomDrawing>(node)->finestDrawing();
        const Ref<Group> group = emptyGroupLike(*node);
        group->initialBound.reset();
        group->children = {asOneNode(visit(drawing, {localMatrixOf(*node) * above.toWorld, above.terrain}))};
        return group;
    }

    /// Old file versions have drawables only in geodes, so there is a geode for each run of them with one matrix.
    std::vector<PlacedNode> movedGeode(const Geode& geode, const Above& above) {
        std::vector<PlacedNode> runs;
        for (const Ref<Drawable>& drawable : geode.drawables) {
            for (const auto& [piece, matrix] : visit(drawable, above)) {
                const bool isDrawable = as<Drawable>(piece) != nullptr;
                if (!isDrawable || runs.empty() || runs.back().matrix != matrix || !as<Geode>(runs.back().node))
                    runs.push_back({isDrawable ? make<Geode>() : piece, matrix});
                if (isDrawable) as<Geode>(runs.back().node)->drawables.push_back(as<Drawable>(piece));
            }
        }
        const Ref<Group> group = emptyGroupLike(geode);
        group->initialBound.reset();
        if (runs.size() == 1 && as<Geode>(runs.front().node)) {
            *runs.front().node = *group;
            return runs;
        }
        for (const auto& [node, matrix] : runs) group->children.push_back(belowTransform(node, matrix));
        return {{group}};
    }

    Ref<Node> movedGroup(const Ref<Group>& source, NodeRole role, const Above& above) {
        const bool placesState =
            role == NodeRole::LightSource || role == NodeRole::ClipNode || role == NodeRole::TexGenNode;
        const bool isPlain = isExactly<Group>(*source) || isTransform(role) || placesState;
        const Ref<Group> group = isPlain ? emptyGroupLike(*source) : withoutChildren(source);
        if (group->initialBound) moveSphere(*group->initialBound, above.toWorld);
        if (const auto proxy = as<ProxyNode>(group)) moveSphere(proxy->userBound, above.toWorld);
        if (const auto lod = as<LOD>(group)) moveLevels(*lod, source, above.toWorld);
        if (placesState) {
            const Matrix matrix = above.toWorld * fitAround(source, above.toWorld).matrix;
            group->children = {belowTransform(withoutChildren(source), matrix)};
        }
        const Above inner{localMatrixOf(*source) * above.toWorld,
                          role == NodeRole::Terrain ? as<terrain::Terrain>(source).get() : above.terrain};
        for (const Ref<Node>& child : source->children) group->children.push_back(asOneNode(visit(child, inner)));
        return group;
    }

    /// A copy of a group of any class, which shares its state.
    Ref<Group> withoutChildren(const Ref<Group>& group) const {
        struct Detached {
            Group& group;
            std::vector<Ref<Node>> children = std::exchange(group.children, {});
            Ref<StateSet> state = std::exchange(group.stateSet, {});

            ~Detached() {
                group.children = std::move(children);
                group.stateSet = std::move(state);
            }
        };
        const Detached detached{*group};
        Ref<Group> copy = clone(context_.registry, group);
        copy->stateSet = detached.state;
        return copy;
    }

    void moveSphere(BoundingSphered& sphere, const Matrix& toWorld) const {
        if (!(sphere.radius >= 0) || !isFinite(sphere.center)) return;
        const Vec3d center = transformPoint(sphere.center, toWorld);
        const Matrix matrix = toWorld * affineWithin({center, center}, move_).matrix;
        sphere = {transformPoint(sphere.center, matrix), sphere.radius * largestScaleOf(matrix)};
    }

    void moveLevels(LOD& lod, const Ref<Node>& source, const Matrix& toWorld) {
        moveSphere(lod.userBound, toWorld);
        if (lod.rangeMode != LOD::RangeMode::DistanceFromEyePoint) return;
        if (!scale_) scale_ = largestScaleOf(fitAround(source, toWorld).matrix);
        const auto scaled = [factor = *scale_ * largestScaleOf(toWorld)](float distance) {
            constexpr double largest = std::numeric_limits<float>::max();
            return static_cast<float>(std::clamp(distance * factor, -largest, largest));
        };
        for (LOD::Range& range : lod.ranges) range = {scaled(range.minimum), scaled(range.maximum)};
    }

    const Context& context_;
    const PointMap& move_;
    MeshMover meshes_;
    NodeClasses classes_;
    Tessellator tessellator_{context_.limits};
    std::unordered_map<Ref<Node>, Record> records_;
    std::optional<double> scale_;  ///< Of the map. For ranges, it is the same throughout a scene.
    std::uint64_t visits_ = 0;
    double largestError_ = 0;
};

}  // namespace

double reproject(const EditedScene& work, const PointMap& move) {
    Reprojection reprojection(work.context, move);
    work.document.root = reprojection.run(worldOf(rootNodeOf(work.document)));
    setGeoreference(work.document, std::nullopt);
    work.document.header.content = ContentType::Scene;
    work.refreshSchema();
    return reprojection.largestError();
}

}  // namespace osgserial::edit
