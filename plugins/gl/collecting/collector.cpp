#include "gl/collecting/collector.h"

#include <osgserial/scene/lighting.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/spatial/primitives.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include "gl/collecting/placement.h"
#include "gl/collecting/selection.h"

namespace osgserial::gl {
namespace {

/// What a node inherits from those above it.
struct Surroundings {
    Matrix modelView;
    double scale = 1;  ///< Of `modelView`; infinite if that is a projection, under which nothing is culled.
    const State* state = nullptr;
    Lens* lens = nullptr;
    Stage* stage = nullptr;
    Bin* bin = nullptr;
    bool binIsOverridden = false;
    std::uint32_t depth = 0;  ///< Counted only for a listener.

    void setModelView(const Matrix& matrix) {
        modelView = matrix;
        const auto& [x, y, z, w] = matrix.rows;
        const bool isAffine = x.w == 0 && y.w == 0 && z.w == 0 && w.w == 1;
        scale = isAffine ? largestScaleOf(matrix) : std::numeric_limits<double>::infinity();
    }

    Vec3d toEye(const Vec3d& point) const {
        const Vec4d& origin = modelView.rows[3];
        return transformDirection(point, modelView) + Vec3d{origin.x, origin.y, origin.z};
    }

    /// In the node's own units.
    double pixelSizeAt(const Vec3d& point) const { return std::abs(lens->pixelSizeAt(toEye(point))) / scale; }
};

const Light& headlight() {
    static const Light light = [] {
        Light made;
        made.ambient = {0, 0, 0, 1};
        made.specular = {1, 1, 1, 1};
        return made;
    }();
    return light;
}

class Collector {
public:
    Collector(const DrawGraph& graph, const FrameSettings& settings, StateTree& states, Problems& problems,
              const ItemListener& listener)
        : graph_(graph), settings_(settings), states_(states), problems_(problems), listener_(listener) {}

    DrawList run(const View& view) && {
        const WindowArea<double> viewport{0, 0, 1.0 * settings_.width, 1.0 * settings_.height};
        Surroundings top;
        top.setModelView(viewMatrixOf(view));
        top.state = &states_.root(settings_);
        top.lens =
            &list_.lenses.emplace_back(projectionMatrixOf(view, viewport.width / viewport.height, 1, 1e4), viewport);
        startStage(top);
        top.stage->clearColor = settings_.background;
        top.stage->placed.push_back({&headlight(), 0, {}});

        surroundings_.push_back(top);
        for (waiting_.push_back({graph_.root(), 0}); !waiting_.empty() && isWithinLimits();) {
            const Visit next = waiting_.back();
            waiting_.pop_back();
            surroundings_.resize(next.surroundings + 1);
            visit(graph_[next.node], surroundings_.back());
        }
        list_.sort();
        return std::move(list_);
    }

private:
    struct Visit {
        std::uint32_t node = 0;
        std::uint32_t surroundings = 0;
    };

    /// A small file can hold a billion instances.
    bool isWithinLimits() {
        constexpr std::size_t mostVisits = 50'000'000, mostParts = 2'000'000, mostStages = 1000;
        const std::size_t parts = list_.items.size() + list_.lenses.size() + states_.size() + placedCount_;
        if (++visits_ < mostVisits && parts < mostParts + graph_.size() && list_.stages.size() < mostStages)
            return true;
        problems_.report("the scene has more instances than a frame can hold, and the rest are left out");
        return false;
    }

    bool isCulled(const DrawNode& entry, const Surroundings& outer) {
        if (!entry.isCullable || entry.extent.sphere.radius < 0) return false;
        const Vec3d center = outer.toEye(entry.extent.sphere.center);
        const double radius = entry.extent.sphere.radius * outer.scale;
        if (!outer.lens->sees(center, radius)) return true;
        const bool isTooSmall =
            entry.role != Role::Geometry && 2 * radius < settings_.smallestFeature * outer.lens->pixelSizeAt(center);
        list_.tooSmall += isTooSmall ? 1 : 0;
        return isTooSmall;
    }

    void visit(const DrawNode& entry, const Surroundings& outer) {
        if (isCulled(entry, outer) || (!settings_.hiddenNodes.empty() && settings_.hiddenNodes.contains(entry.node)))
            return;
        Surroundings inner = outer;
        if (listener_) {
            path_.resize(++inner.depth);
            path_.back() = entry.node;
        }
        if (entry.stateSet != nullptr) enterState(*entry.stateSet, inner);
        const Node& node = *entry.node;
        switch (entry.role) {
            case Role::Geometry: return addItem(entry, inner);
            case Role::Billboard: return descendIntoBillboard(entry, inner);
            case Role::Lod:
            case Role::PagedLod: return descendIntoLevels(entry, inner);
            case Role::Transform:
            case Role::AutoTransform: enterTransform(entry, inner); break;
            case Role::Camera:
                if (!enterCamera(entry, inner)) return;
                break;
            case Role::Projection:
                inner.lens =
                    &list_.lenses.emplace_back(static_cast<const Projection&>(node).matrix, outer.lens->viewport());
                break;
            case Role::ClearNode: enterClearNode(static_cast<const ClearNode&>(node), inner); break;
            case Role::LightSource:
            case Role::ClipNode:
            case Role::TexGenNode: placeAttributes(entry, inner); break;
            default: break;
        }
        descend(entry, inner, [&](std::size_t slot) { return showsChild(entry, slot, settings_); });
    }

    void descend(const DrawNode& entry, const Surroundings& inner, const auto& isShown) {
        surroundings_.push_back(inner);
        for (std::size_t slot = entry.childCount; slot-- > 0;) {
            if (isShown(slot)) await(graph_.childrenOf(entry)[slot]);
        }
    }

    /// In the latest surroundings. The last to wait is visited first.
    void await(std::uint32_t child) {
        if (child == DrawGraph::gap) return;
        __builtin_prefetch(&graph_[child].extent.sphere.radius);  // Siblings lie far apart.
        waiting_.push_back({child, static_cast<std::uint32_t>(surroundings_.size() - 1)});
    }

    void descendIntoBillboard(const DrawNode& entry, const Surroundings& inner) {
        const auto& billboard = static_cast<const Billboard&>(*entry.node);
        for (std::size_t slot = entry.childCount; slot-- > 0;) {
            const Vec3d position = slot < billboard.positions.size() ? billboard.positions[slot] : Vec3d();
            surroundings_.emplace_back(inner).setModelView(facingMatrix(billboard, position, inner.modelView) *
                                                           inner.modelView);
            await(graph_.childrenOf(entry)[slot]);
        }
    }

    void descendIntoLevels(const DrawNode& entry, const Surroundings& inner) {
        const auto& levels = static_cast<const LOD&>(*entry.node);
        const BoundingSphered& sphere = entry.extent.sphere;
        const Vec3d& center =
            levels.centerMode == CenterMode::BoundingSphereCenter ? sphere.center : levels.userBound.center;
        const double measure = levels.rangeMode == LOD::RangeMode::DistanceFromEyePoint
                                   ? lengthOf(center - eyeOf(inner.modelView)) * settings_.lodScale
                                   : 2 * sphere.radius / inner.pixelSizeAt(sphere.center) / settings_.lodScale;
        const auto* paged = entry.role == Role::PagedLod ? static_cast<const PagedLOD*>(&levels) : nullptr;
        if (paged != nullptr && wantsAnotherFile(*paged, measure))
            problems_.report(levels, "has levels in other files, which are not loaded");
        const std::size_t waitingBefore = waiting_.size();
        descend(entry, inner, [&](std::size_t slot) {
            return paged != nullptr ? showsInlineLevel(*paged, slot, measure) : showsLevel(levels, slot, measure);
        });
        if (waiting_.size() == waitingBefore && entry.childCount > 0) ++list_.outOfRange;
    }

    void enterState(const StateSet& set, Surroundings& inner) {
        using Mode = StateSet::RenderBinMode;
        const auto has = [&](Mode mode) { return (static_cast<int>(set.renderBinMode) & static_cast<int>(mode)) != 0; };
        inner.state = &states_.below(*inner.state, set);
        if (set.renderBinMode == Mode::Inherit) return;
        if (!set.binName.empty() && (!inner.binIsOverridden || has(Mode::Protected))) {
            inner.bin = &list_.binFor(set, set.nestRenderBins ? *inner.bin : *inner.stage->bin);
            if (inner.bin->order == Bin::Order::BackToFront) inner.state = &states_.sortedByDepth(*inner.state);
        }
        inner.binIsOverridden = inner.binIsOverridden || has(Mode::Override);
    }

    Matrix matrixOf(const DrawNode& entry) const {
        return entry.path != nullptr ? matrixAt(*entry.path, settings_.time) : localMatrixOf(*entry.node);
    }

    void enterTransform(const DrawNode& entry, Surroundings& inner) const {
        if (static_cast<const Transform*>(entry.node)->referenceFrame != ReferenceFrame::Relative)
            inner.setModelView({});
        if (entry.role == Role::Transform) return inner.setModelView(matrixOf(entry) * inner.modelView);
        const auto& facing = static_cast<const AutoTransform&>(*entry.node);
        inner.setModelView(facingMatrix(facing, inner.modelView, inner.pixelSizeAt(facing.position)) * inner.modelView);
    }

    void startStage(Surroundings& inner) {
        inner.bin = &list_.bins.emplace_back();
        inner.stage = &list_.stages.emplace_back(Stage{.bin = inner.bin, .viewport = inner.lens->viewport()});
        inner.binIsOverridden = false;
    }

    bool enterCamera(const DrawNode& entry, Surroundings& inner) {
        using Order = Camera::RenderOrder::Stage;
        const auto& camera = static_cast<const Camera&>(*entry.node);
        if (!camera.attachments.empty() && camera.renderOrder.stage != Order::NestedRender) {
            problems_.report(camera, "does not draw into textures or images");
            return false;
        }
        const Surroundings outer = inner;
        const auto joined = [&](const Matrix& own, const Matrix& above) {
            if (camera.referenceFrame != ReferenceFrame::Relative) return own;
            return camera.transformOrder == Camera::TransformOrder::PreMultiply ? own * above : above * own;
        };
        inner.setModelView(joined(matrixOf(entry), outer.modelView));
        inner.lens = &list_.lenses.emplace_back(joined(camera.projectionMatrix, outer.lens->projection()),
                                                camera.viewport ? camera.viewport->area : outer.lens->viewport());
        if (camera.renderOrder.stage == Order::NestedRender) return true;

        startStage(inner);
        Stage& stage = *inner.stage;
        const bool inheritsColor = (camera.inheritanceMask & Camera::InheritanceBits::clearColor) != 0 &&
                                   camera.clearColor == Vec4f{0, 0, 0, 1};
        stage.clearColor = inheritsColor ? outer.stage->clearColor : camera.clearColor;
        stage.clearMask = camera.clearMask;
        stage.clearDepth = camera.clearDepth;
        stage.clearStencil = camera.clearStencil;
        stage.fromOuterEye = inverseOf(outer.modelView).value_or(Matrix()) * inner.modelView;
        (camera.renderOrder.stage == Order::PreRender ? outer.stage->before : outer.stage->after)
            .emplace(camera.renderOrder.number, &stage);
        return true;
    }

    void enterClearNode(const ClearNode& node, Surroundings& inner) const {
        const bool isMain = inner.stage == &list_.stages.front();
        if (!isMain) inner.stage->clearMask = node.requiresClear ? node.clearMask : 0;
        if (isMain && settings_.background.w == 0) return;
        // A new framebuffer that is never cleared is black.
        const bool setsColor = node.requiresClear && (node.clearMask & ClearBits::color) != 0;
        inner.stage->clearColor = setsColor ? node.clearColor : Vec4f{0, 0, 0, 1};
    }

    void placeAttributes(const DrawNode& entry, const Surroundings& inner) {
        const auto place = [&](const StateAttribute* attribute, ReferenceFrame frame, std::uint32_t unit) {
            if (attribute == nullptr || unit >= fixedTextureUnits) return;
            inner.stage->placed.push_back(
                {attribute, unit, frame == ReferenceFrame::Relative ? inner.modelView : Matrix()});
            ++placedCount_;
        };
        if (entry.role == Role::LightSource) {
            const auto& source = static_cast<const LightSource&>(*entry.node);
            place(source.light.get(), source.referenceFrame, 0);
        } else if (entry.role == Role::TexGenNode) {
            const auto& generator = static_cast<const TexGenNode&>(*entry.node);
            place(generator.texGen.get(), generator.referenceFrame, generator.textureUnit);
        } else {
            const auto& clipper = static_cast<const ClipNode&>(*entry.node);
            for (const Ref<ClipPlane>& plane : clipper.clipPlanes) place(plane.get(), clipper.referenceFrame, 0);
        }
    }

    void addItem(const DrawNode& entry, const Surroundings& inner) {
        double depth = 0;
        if (const BoundingBoxd box = transformed(entry.extent, inner.modelView).box; !isEmpty(box)) {
            if (box.minimum.z > 0) return;
            inner.lens->includeDepths(-box.maximum.z, -box.minimum.z);
            depth = -(box.minimum.z + box.maximum.z) / 2;
        }
        inner.bin->items.push_back(static_cast<std::uint32_t>(list_.items.size()));
        list_.items.push_back(
            {inner.modelView, static_cast<const Geometry*>(entry.node), inner.state, inner.lens, depth});
        if (listener_) listener_(list_.items.back(), entry.extent.box, path_);
    }

    const DrawGraph& graph_;
    const FrameSettings& settings_;
    StateTree& states_;
    Problems& problems_;
    const ItemListener& listener_;
    std::vector<const Node*> path_;
    DrawList list_;
    std::vector<Visit> waiting_;
    std::vector<Surroundings> surroundings_;
    std::size_t visits_ = 0;
    std::size_t placedCount_ = 0;
};

}  // namespace

DrawList collect(const DrawGraph& graph, const View& view, const FrameSettings& settings, StateTree& states,
                 Problems& problems, const ItemListener& listener) {
    return Collector(graph, settings, states, problems, listener).run(view);
}

}  // namespace osgserial::gl
