#include "collecting/collector.h"

#include <osgserial/meaning/levels.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/spatial/facing.h>
#include <osgserial/spatial/transforms.h>

#include "collecting/stages.h"
#include "collecting/visible_set.h"

namespace osgserial::gl {
namespace {

const Light& headlight() {
    static const Light light = [] {
        Light made;
        made.ambient = {0, 0, 0, 1};
        made.specular = {1, 1, 1, 1};
        return made;
    }();
    return light;
}

}  // namespace

Collector::Collector(const View& view, const FrameSettings& settings, const Limits& limits, CollectorMemory& memory,
                     const ItemListener& listener)
    : view_(view), settings_(settings), memory_(memory), listener_(listener), budget_(limits) {}

DrawList Collector::run(const DrawGraph& graph, VisibleSet* visibleSet) && {
    if (visibleSet != nullptr) visibleSet->lookFrom(view_, settings_);
    visibleSet_ = visibleSet;
    budget_.allowNodes(graph.size());
    const WindowArea<double> viewport{0, 0, 1.0 * settings_.width, 1.0 * settings_.height};
    CullState top;
    top.setModelView(viewMatrixOf(view_));
    top.state = &memory_.states.root(settings_);
    top.frustum =
        &list_.frustums.emplace_back(projectionMatrixOf(view_, viewport.width / viewport.height, 1, 1e4), viewport);
    startStage(list_, top);
    top.stage->clearColor = settings_.background;
    top.stage->placed.push_back({&headlight(), 0, {}});
    collectGraph(graph, top);
    // Portals hide much of what is in view. Near and far must not depend on that, or edges would differ by manager.
    if (visibleSet != nullptr && visibleSet->hasZones()) {
        if (const BoundingBoxd seen = transformed(graph[graph.root()].extent, top.modelView).box; !isEmpty(seen))
            top.frustum->includeDepths(-seen.maximum.z, -seen.minimum.z);
    }
    for (const auto& action : lastActions_) action(list_);
    list_.sort();
    return std::move(list_);
}

/// Only handlers make this recurse.
void Collector::collectAllThatWaitsAfter(const auto& start) {
    constexpr int deepestNesting = 200;
    if (nesting_ == deepestNesting) return memory_.problems.report("nodes that are nested too deeply are left out");
    ++nesting_;
    const std::size_t waitingBefore = waiting_.size();
    for (start(); waiting_.size() > waitingBefore;) {
        budget_.addVisit(list_, memory_.states.size());
        const Visit next = waiting_.back();
        waiting_.pop_back();
        cullStates_.resize(next.cullState + 1);
        visit((*cullStates_.back().graph)[next.node], next.instance, cullStates_.back());
    }
    --nesting_;
}

void Collector::collectGraph(const DrawGraph& graph, CullState inner) {
    inner.graph = &graph;
    collectAllThatWaitsAfter([&] {
        cullStates_.push_back(inner);
        await(graph.root());
    });
}

void Collector::collectChild(const DrawNode& entry, std::size_t slot, const CullState& inner) {
    collectAllThatWaitsAfter([&] {
        cullStates_.push_back(inner);
        await(inner.graph->childrenOf(entry)[slot]);
    });
}

void Collector::collectInside(const DrawNode& entry, const CullState& inner) {
    CullState own = inner;
    collectAllThatWaitsAfter([&] { goInside(entry, own); });
}

bool Collector::isCulled(const DrawNode& entry, const CullState& outer) {
    if (!entry.isCullable || entry.extent.sphere.radius < 0) return false;
    const Vec3d center = outer.toEye(entry.extent.sphere.center);
    const double radius = entry.extent.sphere.radius * outer.scale;
    if (!outer.frustum->sees(center, radius)) return true;
    const bool isTooSmall =
        entry.role != NodeRole::Geometry && 2 * radius < settings_.smallestFeature * outer.frustum->pixelSizeAt(center);
    list_.tooSmall += isTooSmall ? 1 : 0;
    return isTooSmall;
}

void Collector::visit(const DrawNode& entry, const Instance* instance, const CullState& outer) {
    if (isCulled(entry, outer) || (!settings_.hiddenNodes.empty() && settings_.hiddenNodes.contains(entry.node)))
        return;
    if (outer.mask != UINT32_MAX && (entry.node->nodeMask & outer.mask) == 0) return;
    CullState inner = outer;
    inner.instance =
        visibleSet_ != nullptr && entry.node == visibleSet_->root().node.get() ? &visibleSet_->root() : instance;
    if (inner.shadows != nullptr && (entry.node->nodeMask & inner.shadows->receiverMask) == 0) inner.shadows = nullptr;
    if (listener_) {
        path_.resize(++inner.depth);
        path_.back() = entry.node;
    }
    if (const StateSet* state = poses_.stateSetOf(entry)) enterState(*state, inner);
    if (entry.handler != nullptr) return entry.handler->collect(*this, entry, inner);
    goInside(entry, inner);
}

void Collector::goInside(const DrawNode& entry, CullState& inner) {
    const Node& node = *entry.node;
    switch (entry.role) {
        case NodeRole::Geometry: return addItem(poses_.geometryOf(entry), entry.primitives, poses_.boxOf(entry), inner);
        case NodeRole::Billboard: return descendIntoBillboard(entry, inner);
        case NodeRole::Lod:
        case NodeRole::PagedLod: return descendIntoLevels(entry, inner);
        case NodeRole::Transform:
        case NodeRole::AutoTransform: enterTransform(entry, inner); break;
        case NodeRole::Camera:
            if (isSurvey() && drawsOffscreen(static_cast<const Camera&>(node))) return;
            if (!enterCamera(static_cast<const Camera&>(node), matrixOf(entry), list_, inner)) return;
            break;
        case NodeRole::Projection:
            if (!enterProjection(static_cast<const Projection&>(node), list_, inner)) return;
            break;
        case NodeRole::ClearNode: enterClearNode(static_cast<const ClearNode&>(node), list_, settings_, inner); break;
        case NodeRole::LightSource:
        case NodeRole::ClipNode:
        case NodeRole::TexGenNode: placeAttributes(entry, inner); break;
        default: break;
    }
    const NodePose& pose = poses_.of(entry);
    descend(entry, inner, [&](std::size_t slot) { return showsChild(entry, pose, slot, settings_); });
}

void Collector::descend(const DrawNode& entry, const CullState& inner, const auto& isShown) {
    cullStates_.push_back(inner);
    const bool isMainView = inner.frustum == &list_.frustums.front();
    if (inner.instance != nullptr && isMainView && hasSameChildren(*inner.instance, entry, *inner.graph)) {
        const auto branches = visibleSet_->branchesOf(*inner.instance);
        for (std::size_t i = branches.size(); i-- > 0;) {
            const std::uint32_t slot = branches[i]->slot;
            if (isShown(slot)) await(inner.graph->childrenOf(entry)[slot], branches[i]);
        }
        return;
    }
    for (std::size_t slot = entry.childCount; slot-- > 0;) {
        if (isShown(slot)) await(inner.graph->childrenOf(entry)[slot]);
    }
}

/// In the latest CullState. The last to wait is visited first.
void Collector::await(std::uint32_t child, const Instance* instance) {
    if (child == DrawGraph::gap) return;
    __builtin_prefetch(&(*cullStates_.back().graph)[child].extent.sphere.radius);  // Siblings lie far apart.
    waiting_.push_back({child, static_cast<std::uint32_t>(cullStates_.size() - 1), instance});
}

void Collector::descendIntoBillboard(const DrawNode& entry, const CullState& inner) {
    const auto& billboard = static_cast<const Billboard&>(*entry.node);
    for (std::size_t slot = entry.childCount; slot-- > 0;) {
        const Vec3d position = positionOfChild(billboard, slot);
        cullStates_.emplace_back(inner).setModelView(facingMatrix(billboard, position, inner.modelView) *
                                                     inner.modelView);
        await(inner.graph->childrenOf(entry)[slot]);
    }
}

double Collector::measureOf(const DrawNode& levels, const CullState& inner) const {
    const auto& node = static_cast<const LOD&>(*levels.node);
    const BoundingSphered& sphere = levels.extent.sphere;
    if (node.rangeMode == LOD::RangeMode::DistanceFromEyePoint)
        return osgserial::measureOf(node, sphere, eyeOf(inner.modelView), 0) * settings_.lodScale;
    return osgserial::measureOf(node, sphere, {}, inner.pixelSizeAt(sphere.center) * settings_.lodScale);
}

void Collector::descendIntoLevels(const DrawNode& entry, const CullState& inner) {
    const auto& levels = static_cast<const LOD&>(*entry.node);
    const double measure = measureOf(entry, inner);
    const auto isShown = [&](std::size_t slot) { return isInRange(levels, slot, measure); };
    descend(entry, inner, isShown);
    std::size_t slot = 0;
    while (slot < entry.childCount && !isShown(slot)) ++slot;
    if (slot == entry.childCount && slot > 0) ++list_.outOfRange;
}

void Collector::enterState(const StateSet& set, CullState& inner) {
    inner.state = &memory_.states.below(*inner.state, set);
    if (!inner.binInForce.apply(set)) return;
    inner.bin = &list_.binFor(inner.binInForce, set.nestRenderBins ? *inner.bin : *inner.stage->bin);
    if (inner.bin->order == Bin::Order::BackToFront) inner.state = &memory_.states.sortedByDepth(*inner.state);
}

Matrix Collector::matrixOf(const DrawNode& entry) const {
    const NodePose& pose = poses_.of(entry);
    return pose.matrix ? *pose.matrix : localMatrixOf(*entry.node);
}

void Collector::enterTransform(const DrawNode& entry, CullState& inner) const {
    if (static_cast<const Transform*>(entry.node)->referenceFrame != ReferenceFrame::Relative) inner.setModelView({});
    if (entry.role == NodeRole::Transform) return inner.setModelView(matrixOf(entry) * inner.modelView);
    const auto& facing = static_cast<const AutoTransform&>(*entry.node);
    inner.setModelView(facingMatrix(facing, inner.modelView, inner.pixelSizeAt(facing.position)) * inner.modelView);
}

void Collector::placeAttributes(const DrawNode& entry, const CullState& inner) {
    const auto place = [&](const StateAttribute* attribute, ReferenceFrame frame, std::uint32_t unit) {
        if (attribute == nullptr || unit >= fixedTextureUnits) return;
        inner.stage->placed.push_back(
            {attribute, unit, frame == ReferenceFrame::Relative ? inner.modelView : Matrix()});
        budget_.addParts(1);
    };
    if (entry.role == NodeRole::LightSource) {
        const auto& source = static_cast<const LightSource&>(*entry.node);
        place(source.light.get(), source.referenceFrame, 0);
    } else if (entry.role == NodeRole::TexGenNode) {
        const auto& generator = static_cast<const TexGenNode&>(*entry.node);
        place(generator.texGen.get(), generator.referenceFrame, generator.textureUnit);
    } else {
        const auto& clipper = static_cast<const ClipNode&>(*entry.node);
        for (const Ref<ClipPlane>& plane : clipper.clipPlanes) place(plane.get(), clipper.referenceFrame, 0);
    }
}

void Collector::addItem(const Geometry& geometry, const BoundingBoxd& box, const CullState& inner) {
    addItem(geometry, primitivesToDraw(geometry), box, inner);
}

void Collector::addItem(const Geometry& geometry, std::uint64_t primitives, const BoundingBoxd& box,
                        const CullState& inner) {
    double depth = 0;
    if (const BoundingBoxd seen = isEmpty(box) ? box : transformBox(box, inner.modelView);
        !isEmpty(seen) && isFinite(seen.maximum)) {
        if (seen.minimum.z > 0 && !inner.frustum->isFixed()) return;
        inner.frustum->includeDepths(-seen.maximum.z, -seen.minimum.z);
        depth = -(seen.minimum.z + seen.maximum.z) / 2;
    }
    budget_.addPrimitives(inner.shadows != nullptr ? 2 * primitives : primitives);  // A Shade draws it again.
    const State& state = memory_.states.shaded(*inner.state, geometry, settings_.lighting);
    inner.bin->items.push_back(static_cast<std::uint32_t>(list_.items.size()));
    if (inner.shadows != nullptr)
        inner.bin->shades.push_back({inner.bin->items.back(), &memory_.states.shading(state), inner.shadows});
    list_.items.push_back({inner.modelView, &geometry, &state, inner.frustum, depth});
    if (listener_) listener_(list_.items.back(), box, path_);
}

}  // namespace osgserial::gl
