#include <osgserial/meaning/levels.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/spatial/facing.h>
#include <osgserial/spatial/transforms.h>

#include <numbers>

#include "passes/extra_pass.h"
#include "passes/impostor_pictures.h"
#include "passes/impostor_view.h"
#include "passes/pass_states.h"

namespace osgserial::gl {
namespace {

/// From -1 to 1 in x and y.
const Geometry& spriteSquare() {
    static const Ref<Geometry> square = [] {
        const auto all = make<DrawArrays>();
        all->mode = PrimitiveSet::Mode::TriangleFan;
        all->count = 4;
        auto made = make<Geometry>();
        made->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}});
        made->texCoordArrays = {make<Vec2Array>(std::vector<Vec2f>{{0, 0}, {1, 0}, {1, 1}, {0, 1}})};
        made->primitiveSets = {all};
        return made;
    }();
    return *square;
}

class ImpostorHandler final : public NodeHandler {
public:
    void collect(Collector& collector, const DrawNode& entry, const CullState& inner) override {
        const auto& node = static_cast<const sim::Impostor&>(*entry.node);
        const BoundingSphered& sphere = entry.extent.sphere;
        const bool isFar =
            allowsExtraPass(collector, inner) &&
            lengthOf(sphere.center - eyeOf(inner.modelView)) * collector.settings().lodScale >= node.threshold;
        const std::optional<ImpostorView> viewpoint = isFar ? impostorViewFor(sphere, inner) : std::nullopt;
        if (!viewpoint || !showPicture(collector, entry, inner, *viewpoint)) collector.collectInside(entry, inner);
    }

private:
    bool showPicture(Collector& collector, const DrawNode& entry, const CullState& inner,
                     const ImpostorView& viewpoint) {
        std::vector<std::size_t> levels;
        const double measure = collector.measureOf(entry, inner);
        for (std::size_t slot = 0; slot < entry.childCount; ++slot) {
            if (isInRange(static_cast<const LOD&>(*entry.node), slot, measure)) levels.push_back(slot);
        }
        if (levels.empty()) return false;

        const BoundingSphered& sphere = entry.extent.sphere;
        ImpostorPictures::Picture* picture =
            picturesOf(collector).pictureFor(identity_, keyOfPicture(sphere, levels, viewpoint, inner), viewpoint.size);
        if (picture == nullptr) return false;
        ++collector.list().impostors;

        // With a texel to spare at each side.
        const double slope = std::tan(std::asin(sphere.radius / viewpoint.distance)) * (1 + 2.0 / viewpoint.size);
        const View view{sphere.center + viewpoint.direction * viewpoint.distance, sphere.center, viewpoint.up,
                        std::atan(slope) * 360 / std::numbers::pi};
        const double time = collector.settings().time;
        if (!picture->isDrawn || picture->time.value_or(time) != time)
            redraw(collector, entry, inner, {viewpoint, view, levels}, *picture);

        static const State nothing{};
        const double reach = slope * viewpoint.distance;
        CullState sprite = inner;
        sprite.setModelView(scalingMatrix({reach, reach, reach}) * Matrix::translation({0, 0, -viewpoint.distance}) *
                            inverseOf(viewMatrixOf(view)).value_or(Matrix()) * inner.modelView);
        sprite.state = &nothing;
        sprite.shadows = nullptr;
        collector.enterState(*picture->state, sprite);
        collector.addItem(spriteSquare(), {{-1, -1, 0}, {1, 1, 0}}, sprite);
        return true;
    }

    static ImpostorPictures& picturesOf(Collector& collector) {
        std::shared_ptr<ImpostorPictures>& pictures = collector.memory().impostors;
        if (!pictures) pictures = std::make_shared<ImpostorPictures>();
        if (collector.list().impostors == 0) pictures->startFrame(collector);
        return *pictures;
    }

    struct Shot {
        const ImpostorView& viewpoint;
        const View& view;
        const std::vector<std::size_t>& levels;
    };

    static void redraw(Collector& collector, const DrawNode& entry, const CullState& inner, const Shot& shot,
                       ImpostorPictures::Picture& picture) {
        const double scale = shot.viewpoint.scale, size = shot.viewpoint.size;
        const double distance = shot.viewpoint.distance * scale, depth = 2 * entry.extent.sphere.radius * scale;
        const ExtraPass pass{
            Stage::Purpose::Impostor,
            Frustum::fixed(projectionMatrixOf(shot.view, 1, distance - depth, distance + depth), {0, 0, size, size}),
            {.image = {}, .texture = picture.texture},
            picturingState};
        DrawList& list = collector.list();
        const std::size_t firstItem = list.items.size();
        ++list.impostorRedraws;
        pass.collect(collector, inner, [&](CullState& pictured) {
            pictured.setModelView(viewMatrixOf(shot.view) * scalingMatrix({scale, scale, scale}));
            pictured.stage->fromOuterEye = inverseOf(inner.modelView).value_or(Matrix()) * pictured.modelView;
            pictured.stage->clearColor = {0, 0, 0, 1};
            for (const std::size_t slot : shot.levels) collector.collectChild(entry, slot, pictured);
        });
        picture.isDrawn = true;
        const bool hasShaders = std::ranges::any_of(std::span(list.items).subspan(firstItem), [](const DrawItem& item) {
            return item.state->program != nullptr;
        });
        if (hasShaders) picture.time = collector.settings().time;
    }

    const Ref<const void> identity_ = std::make_shared<char>();
};

class ImpostorFeature final : public Feature {
public:
    bool handlesClassOf(const Node& node) const override {
        return dynamic_cast<const sim::Impostor*>(&node) != nullptr;
    }

    std::unique_ptr<NodeHandler> handlerFor(const DrawGraph& graph, DrawNode& entry) override {
        while (&graph[static_cast<std::uint32_t>(isStill_.size())] != &entry)
            isStill_.push_back(canBePictured(graph, graph[static_cast<std::uint32_t>(isStill_.size())]));
        const bool hasThreshold = static_cast<const sim::Impostor&>(*entry.node).threshold >= 0;
        return hasThreshold && canBePictured(graph, entry) ? std::make_unique<ImpostorHandler>() : nullptr;
    }

private:
    /// Not if anything in it moves, loads, or has an effect on the rest of the scene.
    bool canBePictured(const DrawGraph& graph, const DrawNode& entry) const {
        constexpr std::array restless{NodeRole::Camera,        NodeRole::Projection, NodeRole::PagedLod,
                                      NodeRole::AutoTransform, NodeRole::ClearNode,  NodeRole::LightSource,
                                      NodeRole::ClipNode,      NodeRole::TexGenNode};
        if (entry.animator != nullptr || isAbsolute(*entry.node) || std::ranges::count(restless, entry.role) > 0)
            return false;
        if (entry.handler != nullptr && dynamic_cast<const ImpostorHandler*>(entry.handler) == nullptr) return false;
        return std::ranges::all_of(graph.childrenOf(entry),
                                   [&](std::uint32_t child) { return child == DrawGraph::gap || isStill_[child]; });
    }

    std::vector<bool> isStill_;  ///< By position in the graph.
};

}  // namespace

std::unique_ptr<Feature> makeImpostorFeature(const FeatureContext& /*context*/) {
    return std::make_unique<ImpostorFeature>();
}

}  // namespace osgserial::gl
