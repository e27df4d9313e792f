#include "particles/effect_state.h"

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/text.h>

#include <cmath>

#include "collecting/own_state.h"

namespace osgserial::gl {
namespace {

Ref<const StateSet> spriteStateWith(const Ref<Image>& image) {
    const auto texture = make<Texture2D>();
    texture->image = image;
    texture->minFilter = GlEnum::Linear;
    texture->wrapS = texture->wrapT = GlEnum::MirroredRepeat;
    const Ref<StateSet> state = makeBlendedState(texture);
    state->modes.push_back({GlEnum::Lighting, StateFlags::off});
    sortByDepth(*state);
    return state;
}

/// White, and clear at its sides: all four, or only the two that a ribbon has.
Ref<const StateSet> fadingState(bool isRibbon) {
    constexpr int side = 32;
    const auto image = make<Image>();
    image->width = image->height = side;
    image->depth = 1;
    image->pixelFormat = image->internalTextureFormat = GlEnum::LuminanceAlpha;
    image->dataType = GlEnum::UnsignedByte;
    const auto fromMiddle = [](int texel) { return 2.0 * texel / (side - 1) - 1; };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double left = 1 - std::min(std::hypot(isRibbon ? 0 : fromMiddle(x), fromMiddle(y)), 1.0);
            image->data.insert(image->data.end(), {255, static_cast<std::uint8_t>(255 * left * left * (3 - 2 * left))});
        }
    }
    return spriteStateWith(image);
}

}  // namespace

const Ref<const StateSet>& softSpotState() {
    static const Ref<const StateSet> state = fadingState(false);
    return state;
}

const StateSet& EffectStates::stateFor(const particle::ParticleEffect& effect) {
    const std::string& name = effect.textureFileName;
    const auto [known, isNew] = byFileName_.try_emplace(name);
    if (isNew && !name.empty()) {
        const auto image = make<Image>();
        image->storage = Image::Storage::External;
        image->fileName = name;
        images_.push_back(image);
        if (!FileFinder::forSceneIn(context_.source.folder, context_.source.sources).find(name)) {
            context_.problems.report("the image " + context_.files.quoted(name) +
                                     " is not found, and a made-up one stands in");
        } else if (context_.files.pixelsOf(image)) {
            known->second = spriteStateWith(image);
        }
    }
    if (known->second) return *known->second;
    static const Ref<const StateSet> ribbonState = fadingState(true);
    return dynamic_cast<const particle::SmokeTrailEffect*>(&effect) != nullptr ? *ribbonState : *softSpotState();
}

}  // namespace osgserial::gl
