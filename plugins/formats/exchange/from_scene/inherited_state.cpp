#include "from_scene/inherited_state.h"

#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/scene/uniform.h>

namespace osgserial::exchange {
namespace {

template <class Setting>
void setUnlessOverridden(Setting& current, const Setting& wanted) {
    if ((current.flags & StateFlags::overrides) == 0 || (wanted.flags & StateFlags::isProtected) != 0) current = wanted;
}

template <class... Types>
bool isExactlyOneOf(const Object& object) {
    return ((typeid(object) == typeid(Types)) || ...);
}

/// Whether materials take it in, or it only repeats what every viewer does.
bool hasPlaceInMaterial(const StateAttribute& attribute) {
    if (const auto* shading = dynamic_cast<const ShadeModel*>(&attribute))
        return shading->mode == ShadeModel::Mode::Smooth;
    if (const auto* polygons = dynamic_cast<const PolygonMode*>(&attribute))
        return polygons->mode.front == PolygonMode::Mode::Fill;
    if (const auto* blend = dynamic_cast<const BlendFunc*>(&attribute))
        return blend->sourceRgb == GlEnum::SrcAlpha && blend->destinationRgb == GlEnum::OneMinusSrcAlpha;
    return isExactlyOneOf<Material, AlphaFunc, CullFace, FrontFace, Texture1D, Texture2D, TextureRectangle, TexEnv,
                          TexGen, TexMat>(attribute);
}

}  // namespace

InheritedState InheritedState::with(const StateSet& set) const {
    InheritedState state = *this;
    state.take(set.modes, noUnit);
    state.take(set.attributes, noUnit);
    for (std::size_t unit = 0; unit < set.textureModes.size(); ++unit) state.take(set.textureModes[unit], unit);
    for (std::size_t unit = 0; unit < set.textureAttributes.size(); ++unit)
        state.take(set.textureAttributes[unit], unit);
    state.unitCount = std::max(unitCount, set.textureAttributes.size());
    if (set.renderBinMode != StateSet::RenderBinMode::Inherit)
        state.bin = {set.binNumber, set.binName == "DepthSortedBin"};
    return state;
}

std::optional<bool> InheritedState::mode(GlEnum mode, std::size_t unit) const {
    const auto found = modes_.find({mode, unit});
    return found == modes_.end() ? std::nullopt : std::optional(found->second.value);
}

void InheritedState::take(const std::vector<StateSet::ModeEntry>& entries, std::size_t unit) {
    for (const auto& [mode, flags] : entries) {
        if ((flags & StateFlags::inherits) == 0)
            setUnlessOverridden(modes_[{mode, unit}], {(flags & StateFlags::on) != 0, flags});
    }
}

void InheritedState::take(const std::vector<StateSet::AttributeEntry>& entries, std::size_t unit) {
    for (const StateSet::AttributeEntry& entry : entries) {
        if (const StateAttribute* attribute = entry.attribute.get())
            setUnlessOverridden(attributes_[{typeid(*attribute), unit}], {attribute, entry.flags});
    }
}

void addLossesOf(const StateSet& set, const Registry& registry, Losses& losses) {
    const auto addCallback = [&](const Ref<Callback>& callback) {
        if (callback) losses.addClassOf(*callback, registry);
    };
    const auto addAttributes = [&](const std::vector<StateSet::AttributeEntry>& entries) {
        for (const StateSet::AttributeEntry& entry : entries) {
            if (!entry.attribute) continue;
            if (!hasPlaceInMaterial(*entry.attribute)) losses.addClassOf(*entry.attribute, registry);
            addCallback(entry.attribute->updateCallback);
        }
    };
    addAttributes(set.attributes);
    for (const auto& unit : set.textureAttributes) addAttributes(unit);
    for (const StateSet::UniformEntry& entry : set.uniforms) {
        if (entry.uniform) losses.addClassOf(*entry.uniform, registry);
    }
    addCallback(set.updateCallback);
    if (InheritedState().with(set).mode(GlEnum::DepthTest) == false) losses.add(set, "drawing without a depth test");
    if (set.userDataContainer) losses.add(set, "user values of state sets");
}

}  // namespace osgserial::exchange
