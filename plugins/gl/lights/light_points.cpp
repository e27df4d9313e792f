#include <osgserial/math/box_probes.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/sim/light_point.h>
#include <osgserial/spatial/facing.h>

#include "collecting/own_state.h"
#include "lights/sectors.h"
#include "particles/sprite_mesh.h"

namespace osgserial::gl {
namespace {

/// How points are blended, and their size in pixels.
using PointStyle = std::pair<sim::LightPoint::Blending, int>;

class PointStates {
public:
    /// Those of a node without a bin of its own are drawn among what is transparent.
    void enter(const PointStyle& style, const StateSet* own, Collector& collector, CullState& inner) {
        if (own == nullptr || own->renderBinMode == StateSet::RenderBinMode::Inherit)
            collector.enterState(depthSortedState(), inner);
        Ref<StateSet>& state = states_[style];
        if (!state) state = stateFor(style);
        collector.enterState(*state, inner);
    }

private:
    static Ref<StateSet> stateFor(const PointStyle& style) {
        const auto point = make<Point>();
        point->size = point->maximumSize = static_cast<float>(style.second);
        const auto blend = make<BlendFunc>();
        if (style.first == sim::LightPoint::Blending::Additive) blend->destinationRgb = GlEnum::One;
        Ref<StateSet> state = makeFlatState();
        state->modes.insert(state->modes.end(), {{GlEnum::Blend}, {GlEnum::PointSmooth}});
        state->attributes.insert(state->attributes.end(), {{point}, {blend}});
        return state;
    }

    std::map<PointStyle, Ref<StateSet>> states_;
};

Vec4f pulseColorAt(const sim::BlinkSequence& blinks, double time) {
    double period = 0;
    for (const auto& pulse : blinks.pulses) period += pulse.seconds;
    double left = time - blinks.phaseShift - (blinks.sequenceGroup ? blinks.sequenceGroup->baseTime : 0);
    left -= std::floor(left / period) * period;
    for (const auto& pulse : blinks.pulses) {
        left -= pulse.seconds;
        if (left < 0) return pulse.color;
    }
    return {1, 1, 1, 1};
}

class LightPointHandler final : public NodeHandler {
public:
    LightPointHandler(const sim::LightPointNode& node, PointStates& states) : node_(node), states_(states) {
        const sim::LightPointSystem* system = node.lightPointSystem.get();
        if (system != nullptr && system->animationState == sim::LightPointSystem::AnimationState::Off) return;
        for (const sim::LightPoint& light : node.lightPoints)
            pulseCount_ += light.blinkSequence ? light.blinkSequence->pulses.size() : 0;
    }

    void collect(Collector& collector, const DrawNode& entry, const CullState& inner) override {
        constexpr std::size_t lightsWorthAnItem = 4;
        if (inner.stage->purpose == Stage::Purpose::ShadowMap) return;
        collector.countTowardsLimit((node_.lightPoints.size() + pulseCount_) / lightsWorthAnItem);
        const Vec3d eye = eyeOf(inner.modelView);
        Meshes meshes;
        for (const sim::LightPoint& light : node_.lightPoints) {
            if (const double pixels = diameterOf(light, eye, inner); pixels > 0)
                add(light, pixels, colorOf(light, collector.settings().time), meshes);
        }
        for (auto& [style, mesh] : meshes) {
            CullState styled = inner;
            states_.enter(style, entry.stateSet, collector, styled);
            std::move(mesh).collect(collector, styled, false);
        }
    }

    bool isAnimated() const override { return pulseCount_ > 0; }

private:
    using Meshes = std::map<PointStyle, SpriteMesh>;

    /// In pixels. Its area grows with its intensity.
    double diameterOf(const sim::LightPoint& light, const Vec3d& eye, const CullState& inner) const {
        constexpr double largest = 255;
        const Vec3d position = inDoubles(light.position), toEye = eye - position;
        double intensity = node_.lightPointSystem ? node_.lightPointSystem->intensity : light.intensity;
        if (light.sector) intensity *= shareSentTowards(*light.sector, normalized(toEye));
        if (!light.on || !(intensity > 0) || dot(toEye, toEye) > node_.maximumVisibleDistanceSquared) return 0;
        const double pixels = 2 * light.radius * std::sqrt(intensity) / inner.pixelSizeAt(position);
        return std::fmin(std::fmax(pixels, node_.minimumPixelSize), std::fmin(node_.maximumPixelSize, largest));
    }

    Vec4f colorOf(const sim::LightPoint& light, double time) const {
        if (!light.blinkSequence || pulseCount_ == 0) return light.color;
        const Vec4f& own = light.color;
        const Vec4f pulse = pulseColorAt(*light.blinkSequence, time);
        return {own.x * pulse.x, own.y * pulse.y, own.z * pulse.z, own.w * pulse.w};
    }

    /// Points have whole sizes, so a fainter and larger one stands for the fraction.
    static void add(const sim::LightPoint& light, double pixels, const Vec4f& color, Meshes& meshes) {
        const auto addSized = [&](int size, double opacity) {
            const auto alpha = static_cast<float>(color.w * opacity);
            if (size > 0 && alpha > 0)
                meshes[{light.blending, size}].add({{inDoubles(light.position), {}}},
                                                   {color.x, color.y, color.z, alpha});
        };
        const int whole = static_cast<int>(pixels);
        const double fraction = pixels - whole;
        addSized(whole, 1);
        addSized(whole + 1, whole == 0 ? fraction : fraction * fraction);
    }

    const sim::LightPointNode& node_;
    PointStates& states_;
    std::size_t pulseCount_ = 0;  ///< Of all its lights; 0 if they are not to blink.
};

class LightPointFeature final : public Feature {
public:
    bool handlesClassOf(const Node& node) const override {
        return dynamic_cast<const sim::LightPointNode*>(&node) != nullptr;
    }

    std::unique_ptr<NodeHandler> handlerFor(const DrawGraph& /*graph*/, DrawNode& entry) override {
        const auto& node = static_cast<const sim::LightPointNode&>(*entry.node);
        BoundingBoxd box;
        for (const sim::LightPoint& light : node.lightPoints) {
            const Vec3d center = inDoubles(light.position), reach = Vec3d{1, 1, 1} * std::abs(light.radius);
            if (isFinite(center + reach)) enclose(box, {center - reach, center + reach});
        }
        entry.extent = enclosing({entry.extent, extentOf(box)});
        return std::make_unique<LightPointHandler>(node, states_);
    }

private:
    PointStates states_;
};

}  // namespace

std::unique_ptr<Feature> makeLightPointFeature(const FeatureContext& /*context*/) {
    return std::make_unique<LightPointFeature>();
}

}  // namespace osgserial::gl
