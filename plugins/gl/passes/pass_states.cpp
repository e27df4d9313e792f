#include "passes/pass_states.h"

#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/texture_state.h>

namespace osgserial::gl {
namespace {

Overrides& blendWith(Overrides& state, GlEnum source, GlEnum destination, GlEnum destinationAlpha) {
    return state.on({GlEnum::Blend}).with(make<BlendEquation>()).with<BlendFunc>([&](BlendFunc& blend) {
        blend.sourceRgb = source;
        blend.destinationRgb = destination;
        blend.sourceAlpha = GlEnum::Zero;
        blend.destinationAlpha = destinationAlpha;
    });
}

Overrides& keepAlpha(Overrides& state, CompareFunction function, float reference) {
    return state.on({GlEnum::AlphaTest}).with<AlphaFunc>([&](AlphaFunc& test) {
        test.function = function;
        test.referenceValue = reference;
    });
}

}  // namespace

Overrides& Overrides::on(std::initializer_list<GlEnum> modes) {
    for (const GlEnum mode : modes) set_.modes.push_back({mode, flags | StateFlags::on});
    return *this;
}

Overrides& Overrides::off(std::initializer_list<GlEnum> modes) {
    for (const GlEnum mode : modes) set_.modes.push_back({mode, flags});
    return *this;
}

Overrides& Overrides::onUnit(std::size_t unit, Ref<StateAttribute> attribute, std::initializer_list<GlEnum> modes) {
    set_.textureAttributes.resize(std::max(set_.textureAttributes.size(), unit + 1));
    set_.textureModes.resize(set_.textureAttributes.size());
    set_.textureAttributes[unit].push_back({std::move(attribute), flags});
    for (const GlEnum mode : modes) set_.textureModes[unit].push_back({mode, flags | StateFlags::on});
    return *this;
}

Overrides& Overrides::with(Ref<StateAttribute> attribute) {
    set_.attributes.push_back({std::move(attribute), flags});
    return *this;
}

Overrides& Overrides::inBin(std::int32_t number, const std::string& name) {
    set_.renderBinMode = StateSet::RenderBinMode::Use;
    set_.binNumber = number;
    set_.binName = name;
    return *this;
}

const StateSet& shadingState() {
    static const StateSet set = [] {
        constexpr GlEnum colorLogicOp{0x0BF2}, alphaToCoverage{0x809E};
        const auto normals = make<TexGen>();
        normals->mode = TexGen::Mode::NormalMap;
        Overrides state;
        return blendWith(state, GlEnum::One, GlEnum::SrcAlpha, GlEnum::One)
            .on({GlEnum::StencilTest})
            .off({GlEnum::AlphaTest, GlEnum::StencilTestTwoSide, colorLogicOp, alphaToCoverage})
            .onUnit(shadeNormalUnit, normals, {GlEnum::TextureGenS, GlEnum::TextureGenT, GlEnum::TextureGenR})
            .onUnit(shadeNormalUnit, make<TexMat>())
            .with<Depth>([](Depth& depth) {
                depth.function = CompareFunction::Equal;
                depth.writeMask = false;
            })
            .with<Stencil>([](Stencil& test) {
                test.function = CompareFunction::NotEqual;
                test.referenceValue = shadeStencilBit;
                test.functionMask = test.writeMask = shadeStencilBit;
                test.onDepthPass = StencilOperation::Replace;
            })
            .set();
    }();
    return set;
}

const StateSet& castingState(bool isBlended) {
    static const StateSet opaque = Overrides().off({GlEnum::CullFace, GlEnum::ScissorTest}).set();
    static const StateSet blended = [] {
        Overrides state;
        return keepAlpha(state, CompareFunction::Greater, 0.5F).off({GlEnum::CullFace, GlEnum::ScissorTest}).set();
    }();
    return isBlended ? blended : opaque;
}

const StateSet& picturingState(bool isBlended) {
    const auto blending = [](GlEnum source, GlEnum destination) {
        Overrides state;
        return blendWith(state, source, destination, destination).off({GlEnum::ScissorTest}).set();
    };
    static const StateSet opaque = blending(GlEnum::One, GlEnum::Zero);
    static const StateSet blended = blending(GlEnum::SrcAlpha, GlEnum::OneMinusSrcAlpha);
    return isBlended ? blended : opaque;
}

Ref<StateSet> spriteStateFor(Ref<Texture> picture) {
    static const Overrides common = [] {
        constexpr std::int32_t transparentBin = 10;
        const auto unchanged = make<TexEnv>();
        unchanged->mode = TexEnv::Mode::Replace;
        Overrides state;
        blendWith(state, GlEnum::One, GlEnum::SrcAlpha, GlEnum::One);
        return keepAlpha(state, CompareFunction::Less, 0.98F)
            .on({GlEnum::DepthTest})
            .onUnit(0, unchanged)
            .inBin(transparentBin, "DepthSortedBin");
    }();
    return make<StateSet>(Overrides(common).onUnit(0, std::move(picture), {GlEnum::Texture2D}).set());
}

}  // namespace osgserial::gl
