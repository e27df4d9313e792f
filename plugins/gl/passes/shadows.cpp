#include <osgserial/scene/shadow.h>
#include <osgserial/scene/texture.h>
#include <osgserial/spatial/transforms.h>

#include <numbers>

#include "passes/extra_pass.h"
#include "passes/pass_states.h"
#include "passes/shadow_maps.h"

namespace osgserial::gl {
namespace {

/// A technique, in the terms of the ones that are drawn.
struct ShadowStyle {
    double mapSize = 1024;
    ShadowSplits splits;
    double softness = 0;  ///< The radius of the blur, as a share of the scene's width.
    std::optional<Vec2f> ambientBias;
    const Light* light = nullptr;
};

ShadowStyle styleOf(const shadow::ShadowTechnique& technique) {
    constexpr int splitCount = 4;
    const auto splitsUpTo = [](double farthest, bool isLinear) {
        return farthest > 0 ? ShadowSplits{splitCount, isLinear, farthest} : ShadowSplits{splitCount, isLinear};
    };
    ShadowStyle style;
    if (technique.provenance.standsFor) style.splits.count = splitCount;
    if (const auto* plain = dynamic_cast<const shadow::ShadowMap*>(&technique)) {
        style.mapSize = std::max(plain->textureSize.x, plain->textureSize.y);
        style.ambientBias = plain->ambientBias;
    }
    if (const auto* soft = dynamic_cast<const shadow::SoftShadowMap*>(&technique)) style.softness = soft->softnessWidth;
    if (const auto* split = dynamic_cast<const shadow::ParallelSplitShadowMap*>(&technique)) {
        style.mapSize = split->textureResolution;
        style.splits = splitsUpTo(split->maximumFarDistance,
                                  split->splitMode == shadow::ParallelSplitShadowMap::SplitMode::Linear);
        style.ambientBias = Vec2f{1 - split->ambientBias.y, split->ambientBias.y};  // Its y is what shadow takes away.
        style.light = split->userLight.get();
    }
    if (const auto* standard = dynamic_cast<const shadow::StandardShadowMap*>(&technique)) {
        style.mapSize = std::max(standard->textureSize.x, standard->textureSize.y);
        style.light = standard->light.get();
    }
    if (const auto* fitted = dynamic_cast<const shadow::MinimalShadowMap*>(&technique))
        style.splits = splitsUpTo(fitted->maximumFarPlane, false);
    style.mapSize = std::clamp(style.mapSize, 256.0, 4096.0);
    return style;
}

/// The light that the technique names, or else the last one that was placed, which is the headlight if no other was.
PlacedAttribute shadowingLight(const Light* named, const CullState& inner) {
    Matrix toEye;
    for (const Stage* stage = inner.stage; stage != nullptr; stage = stage->outer) {
        const auto found = std::find_if(stage->placed.rbegin(), stage->placed.rend(), [&](const PlacedAttribute& each) {
            return named != nullptr ? each.attribute == named : dynamic_cast<const Light*>(each.attribute) != nullptr;
        });
        if (found != stage->placed.rend()) return {found->attribute, 0, found->modelView * toEye};
        toEye = stage->fromOuterEye * toEye;
    }
    return {named, 0, inner.modelView};
}

void aimShadows(Shadows& shadows, const Light& light, const Matrix& toEye) {
    const Vec3d position{light.position.x, light.position.y, light.position.z};
    const bool isDirectional = light.position.w == 0;
    const Vec3d seen = isDirectional ? normalized(transformDirection(position, toEye))
                                     : transformPoint(position * (1.0 / light.position.w), toEye);
    shadows.light = {seen.x, seen.y, seen.z, isDirectional ? 0.0 : 1.0};
    if (isDirectional || !(light.spotCutoff <= 90)) return;
    shadows.spotAxis = normalized(transformDirection(inDoubles(light.direction), toEye));
    shadows.spotCosine = std::cos(light.spotCutoff * std::numbers::pi / 180);
}

/// The ambient light's share of all light, unless the technique states its own.
double brightnessInShadow(const ShadowStyle& style, const Light& light) {
    constexpr float viewersAmbient = 0.1F;
    const auto mean = [](const Vec4f& color) { return (color.x + color.y + color.z) / 3; };
    const auto [ambient, direct] =
        style.ambientBias.value_or(Vec2f{viewersAmbient + mean(light.ambient), mean(light.diffuse)});
    return std::fmax(std::fmin(ambient / (ambient + direct), 1), 0);
}

/// Keeps a texture for each ShadowedScene that a frame has met.
class DepthTextures {
public:
    /// Null if the frame already has too many.
    Ref<Texture> textureFor(const DrawList& list, int size, int layers) {
        constexpr double mostTexels = 1 << 26;
        constexpr std::size_t mostMaps = 256;
        double texels = 1.0 * size * size * layers;
        std::size_t maps = 0, used = 0;
        for (const Shadows& earlier : list.shadows) {
            texels += 1.0 * earlier.mapSize * earlier.mapSize * static_cast<double>(earlier.maps.size());
            maps += earlier.maps.size();
            used += earlier.depths ? 1U : 0U;
        }
        if (texels > mostTexels || maps > mostMaps) return nullptr;
        textures_.resize(std::max(textures_.size(), used + 1));
        Ref<Texture2DArray>& texture = textures_[used];
        if (!texture || texture->width != size || texture->depth < layers) texture = blank(size, layers);
        return texture;
    }

private:
    static Ref<Texture2DArray> blank(int size, int layers) {
        auto texture = make<Texture2DArray>();
        texture->width = texture->height = size;
        texture->depth = layers;
        texture->minFilter = GlEnum::Linear;
        texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;
        texture->shadowComparison = true;
        return texture;
    }

    std::vector<Ref<Texture2DArray>> textures_;
};

class ShadowHandler final : public NodeHandler {
public:
    ShadowHandler(const shadow::ShadowedScene& scene, DepthTextures& textures)
        : scene_(scene), style_(styleOf(*scene.shadowTechnique)), textures_(textures) {}

    void collect(Collector& collector, const DrawNode& entry, const CullState& inner) override {
        constexpr std::size_t mostScenes = 100;
        if (!allowsExtraPass(collector, inner)) return collector.collectInside(entry, inner);
        if (collector.list().shadows.size() == mostScenes) {
            reportExcess(collector);
            return collector.collectInside(entry, inner);
        }
        // The receivers come first, since the light may be among them.
        Shadows& shadows = collector.list().shadows.emplace_back(Shadows{scene_.receivesShadowTraversalMask});
        CullState receiving = inner;
        receiving.shadows = &shadows;
        collector.collectInside(entry, receiving);

        const PlacedAttribute placed = shadowingLight(style_.light, inner);
        const auto& light = static_cast<const Light&>(*placed.attribute);
        aimShadows(shadows, light, placed.modelView);
        shadows.brightness = brightnessInShadow(style_, light);
        shadows.blur = style_.softness * 2 * entry.extent.sphere.radius * inner.scale;
        shadows.mapSize = static_cast<int>(style_.mapSize);

        std::vector<Matrix> maps =
            shadowMapsFor(shadows, {entry.extent, inner.modelView, inner.frustum->projection()}, style_.splits);
        if (maps.empty()) return;
        if (maps.size() == Shadows::mostMaps) shadows.mapSize = std::min(shadows.mapSize, 2048);
        shadows.depths = textures_.textureFor(collector.list(), shadows.mapSize, static_cast<int>(maps.size()));
        if (!shadows.depths) return reportExcess(collector);
        shadows.maps = std::move(maps);
        for (std::uint32_t layer = 0; layer < shadows.maps.size(); ++layer)
            collectCasters(collector, entry, inner, shadows, layer);
    }

private:
    void reportExcess(Collector& collector) const {
        collector.memory().problems.report(scene_,
                                           "has no shadows: the frame already has all the maps that it can hold");
    }

    /// The light's view is all in the frustum. Casters keep their model-view matrices, and with them the levels of
    /// detail and the turns that the viewer sees.
    void collectCasters(Collector& collector, const DrawNode& entry, const CullState& inner, const Shadows& shadows,
                        std::uint32_t layer) const {
        const ExtraPass pass{
            Stage::Purpose::ShadowMap,
            inner.frustum->redirected(shadows.maps[layer], {0, 0, 1.0 * shadows.mapSize, 1.0 * shadows.mapSize}),
            {.component = Camera::BufferComponent::Depth, .image = {}, .texture = shadows.depths, .face = layer},
            castingState};
        pass.collect(collector, inner, [&](CullState& casting) {
            casting.mask &= scene_.castsShadowTraversalMask;
            collector.collectInside(entry, casting);
        });
    }

    const shadow::ShadowedScene& scene_;
    const ShadowStyle style_;
    DepthTextures& textures_;
};

class ShadowFeature final : public Feature {
public:
    bool handlesClassOf(const Node& node) const override {
        return dynamic_cast<const shadow::ShadowedScene*>(&node) != nullptr;
    }

    std::unique_ptr<NodeHandler> handlerFor(const DrawGraph& /*graph*/, DrawNode& entry) override {
        const auto& scene = static_cast<const shadow::ShadowedScene&>(*entry.node);
        return scene.shadowTechnique ? std::make_unique<ShadowHandler>(scene, textures_) : nullptr;
    }

private:
    DepthTextures textures_;
};

}  // namespace

std::unique_ptr<Feature> makeShadowFeature(const FeatureContext& /*context*/) {
    return std::make_unique<ShadowFeature>();
}

}  // namespace osgserial::gl
