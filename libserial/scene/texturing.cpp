#include <osgserial/scene/texturing.h>

#include <osgserial/core/error.h>
#include <osgserial/core/is_any_of.h>

#include <algorithm>

namespace osgserial {
namespace {

bool holdsTexture(const StateSet::AttributeEntry& entry) { return as<Texture>(entry.attribute) != nullptr; }

template <class Entry>
std::vector<Entry>& entriesOfUnit(std::vector<std::vector<Entry>>& units, std::size_t unit) {
    if (unit >= units.size()) units.resize(unit + 1);
    return units[unit];
}

}  // namespace

GlEnum modeOf(const Texture& texture) {
    if (isAnyOf<Texture2D>(texture)) return GlEnum::Texture2D;
    if (isAnyOf<Texture1D>(texture)) return GlEnum::Texture1D;
    if (isAnyOf<Texture3D>(texture)) return GlEnum::Texture3D;
    if (isAnyOf<TextureRectangle>(texture)) return GlEnum::TextureRectangle;
    return isAnyOf<TextureCubeMap>(texture) ? GlEnum::TextureCubeMap : GlEnum::Zero;
}

StateSet& stateSetOf(Node& node) {
    if (node.provenance.standsFor)
        throw Error(ErrorCode::Unsupported, "the node is of an unknown class, so it cannot be changed");
    if (!node.stateSet) node.stateSet = make<StateSet>();
    if (node.stateSet->provenance.standsFor)
        throw Error(ErrorCode::Unsupported, "the node's state is of an unknown class, so it cannot be changed");
    return *node.stateSet;
}

void setTexture(StateSet& state, const Ref<Texture>& texture, std::size_t unit) {
    auto& attributes = entriesOfUnit(state.textureAttributes, unit);
    const auto old = std::ranges::find_if(attributes, holdsTexture);
    const std::uint32_t priority =
        old != attributes.end() ? old->flags & (StateFlags::overrides | StateFlags::isProtected) : 0;
    std::erase_if(attributes, holdsTexture);
    if (texture) attributes.insert(attributes.begin(), {texture, priority});

    auto& modes = entriesOfUnit(state.textureModes, unit);
    std::erase_if(modes,
                  [](const StateSet::ModeEntry& entry) { return std::ranges::count(textureTargets, entry.mode) > 0; });
    if (texture && modeOf(*texture) != GlEnum::Zero) modes.push_back({modeOf(*texture), StateFlags::on | priority});
}

Ref<Texture2D> setTexture(StateSet& state, const Ref<Image>& image, std::size_t unit) {
    auto texture = make<Texture2D>();
    for (const StateSet::AttributeEntry& entry : entriesOfUnit(state.textureAttributes, unit)) {
        if (const auto old = as<Texture2D>(entry.attribute)) static_cast<Texture&>(*texture) = *old;
    }
    texture->provenance = {};
    texture->image = image;
    setTexture(state, texture, unit);
    return texture;
}

}  // namespace osgserial
