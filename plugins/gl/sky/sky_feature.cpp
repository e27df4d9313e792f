#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/spatial/transforms.h>

#include "collecting/collector.h"
#include "collecting/own_state.h"
#include "sky/sky_meshes.h"

namespace osgserial::gl {
namespace {

/// Nothing that the scene sets for its objects is meant for the sky.
Ref<StateSet> makeSkyState() {
    Ref<StateSet> state = makeFlatState();
    for (const GlEnum mode :
         {GlEnum::DepthTest, GlEnum::Fog, GlEnum::CullFace, GlEnum::AlphaTest, GlEnum::Blend, GlEnum::ClipPlane0,
          GlEnum::ClipPlane1, GlEnum::ClipPlane2, GlEnum::ClipPlane3, GlEnum::ClipPlane4, GlEnum::ClipPlane5})
        state->modes.push_back({mode, StateFlags::isProtected});
    state->attributes.insert(state->attributes.end(), {{make<PolygonMode>(), StateFlags::isProtected},
                                                       {make<BlendFunc>(), StateFlags::isProtected}});
    state->renderBinMode = StateSet::RenderBinMode::Protected;
    state->binNumber = INT32_MIN;
    state->binName = "TraversalOrderBin";
    state->nestRenderBins = false;
    return state;
}

/// Scaled to a size of about 1.
Matrix turnOf(Matrix modelView) {
    modelView.rows[3] = {0, 0, 0, 1};
    const double factor = 1 / largestScaleOf(modelView);
    return modelView * scalingMatrix({factor, factor, factor});
}

/// The sky has depths of its own. Parallel rays would see only one point of it.
Frustum skyFrustumFor(const Frustum& outer, const View& view) {
    const WindowArea<double>& area = outer.viewport();
    const bool isParallel = outer.projection().rows[2].w == 0;
    Frustum frustum(isParallel ? projectionMatrixOf(view, area.width / area.height, 1, 2) : outer.projection(), area);
    frustum.includeDepths(0, skyReach);
    return frustum;
}

class SkyHandler final : public NodeHandler {
public:
    SkyHandler(const Sky& sky, SceneFiles& files) : gradient_(skyGradientOf(sky)) {
        for (std::size_t i = 0; i < sky.images.size(); ++i) {
            const Ref<Geometry> surface = skySurfaceFor(sky, i);
            if (!surface) break;
            if (!files.pixelsOf(sky.images[i])) continue;
            auto texture = make<Texture2D>();
            texture->image = sky.images[i];
            texture->resizeNonPowerOfTwoHint = false;
            texture->wrapS = sky.shape == Sky::Shape::Box ? GlEnum::ClampToEdge : GlEnum::Repeat;
            texture->wrapT = sky.shape == Sky::Shape::Plane ? GlEnum::Repeat : GlEnum::ClampToEdge;
            if (sky.shape != Sky::Shape::Plane) texture->minFilter = GlEnum::Linear;
            surface->stateSet = makeBlendedState(texture);
            pictures_.push_back(surface);
        }
    }

    void collect(Collector& collector, const DrawNode& /*entry*/, const CullState& inner) override {
        CullState around = inner;
        around.setModelView(turnOf(inner.modelView));
        around.frustum = &collector.list().frustums.emplace_back(skyFrustumFor(*inner.frustum, collector.view()));
        collector.enterState(*state_, around);
        // Without a box, it is not picked.
        collector.addItem(*gradient_, {}, around);
        if (!collector.settings().textures) return;
        for (const Ref<Geometry>& picture : pictures_) {
            CullState textured = around;
            collector.enterState(*picture->stateSet, textured);
            collector.addItem(*picture, {}, textured);
        }
    }

private:
    Ref<StateSet> state_ = makeSkyState();
    Ref<Geometry> gradient_;
    std::vector<Ref<Geometry>> pictures_;
};

class SkyFeature final : public Feature {
public:
    explicit SkyFeature(SceneFiles& files) : files_(files) {}

    bool handlesClassOf(const Node& node) const override { return dynamic_cast<const Sky*>(&node) != nullptr; }

    std::unique_ptr<NodeHandler> handlerFor(const DrawGraph& /*graph*/, DrawNode& entry) override {
        entry.isCullable = false;
        return std::make_unique<SkyHandler>(static_cast<const Sky&>(*entry.node), files_);
    }

private:
    SceneFiles& files_;
};

}  // namespace

std::unique_ptr<Feature> makeSkyFeature(const FeatureContext& context) {
    return std::make_unique<SkyFeature>(context.files);
}

}  // namespace osgserial::gl
