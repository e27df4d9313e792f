#include "collecting/own_state.h"

#include <osgserial/scene/shader.h>
#include <osgserial/scene/texture_state.h>

#include "collecting/state_tree.h"

namespace osgserial::gl {

Ref<StateSet> makeFlatState() {
    constexpr std::uint32_t off = StateFlags::isProtected;
    auto state = make<StateSet>();
    state->modes = {{GlEnum::Lighting, off}};
    state->attributes = {{make<Program>(), StateFlags::isProtected}};
    state->textureModes.assign(fixedTextureUnits, {{GlEnum::Texture1D, off},
                                                   {GlEnum::Texture2D, off},
                                                   {GlEnum::Texture3D, off},
                                                   {GlEnum::TextureRectangle, off},
                                                   {GlEnum::TextureCubeMap, off},
                                                   {GlEnum::TextureGenS, off},
                                                   {GlEnum::TextureGenT, off},
                                                   {GlEnum::TextureGenQ, off}});
    return state;
}

Ref<StateSet> makeBlendedState(const Ref<Texture2D>& texture) {
    constexpr std::uint32_t own = StateFlags::isProtected;
    auto state = make<StateSet>();
    state->modes = {{GlEnum::Blend}};
    state->textureModes = {{{GlEnum::Texture2D}}};
    state->textureAttributes = {{{texture, own}, {make<TexEnv>(), own}, {make<TexMat>(), own}}};
    return state;
}

const StateSet& depthSortedState() {
    static const StateSet state = [] {
        StateSet made;
        sortByDepth(made);
        return made;
    }();
    return state;
}

}  // namespace osgserial::gl
