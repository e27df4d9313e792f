#include <osgserial/scene/texturing.h>

#include <osgserial/core/error.h>

#include <algorithm>

namespace osgserial {
namespace {

struct TextureTarget {
    bool (*isOf)(const Object&);
    GlEnum mode;
};

/// Textures of the other classes are for shaders only, and have no mode.
constexpr TextureTarget textureTargets[] = {
    {detail::isInstance<Texture1D>, GlEnum::Texture1D},
    {detail::isInstance<Texture2D>, GlEnum::Texture2D},
    {detail::isInstance<Texture3D>, GlEnum::Texture3D},
    {detail::isInstance<TextureRectangle>, GlEnum::TextureRectangle},
    {detail::isInstance<TextureCubeMap>, GlEnum::TextureCubeMap},
};

bool holdsTexture(const StateSet::AttributeEntry& entry) { return as<Texture>(entry.attribute) != nullptr; }

template <class Entry>
std::vector<Entry>& entriesOfUnit(std::vector<std::vector<Entry>>& units, std::size_t unit) {
    if (unit >= units.size()) units.resize(unit + 1);
    return units[unit];
}

}  // namespace

StateSet& stateSetOf(Node& node) {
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
    for (const TextureTarget& target : textureTargets) {
        std::erase_if(modes, [&](const StateSet::ModeEntry& entry) { return entry.mode == target.mode; });
        if (texture && target.isOf(*texture)) modes.push_back({target.mode, StateFlags::on | priority});
    }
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
