#include "collecting/state_tree.h"

#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/scene/uniform.h>

#include <algorithm>

#include "attribute_kind.h"
#include "passes/pass_states.h"

namespace osgserial::gl {
namespace {

constexpr std::array textureTargets{GlEnum::Texture1D, GlEnum::Texture2D, GlEnum::Texture3D, GlEnum::TextureRectangle,
                                    GlEnum::TextureCubeMap};

bool isTextureMode(GlEnum mode) {
    return std::ranges::count(textureTargets, mode) > 0 || (mode >= GlEnum::TextureGenS && mode <= GlEnum::TextureGenQ);
}

/// Material sets GL_COLOR_MATERIAL. Some drivers let glEnable() switch on vertex arrays, which would be read unchecked.
bool isReservedMode(GlEnum mode) {
    const auto number = static_cast<std::uint32_t>(mode);
    return mode == GlEnum::ColorMaterial || (number >= 0x8074 && number <= 0x8079) || number == 0x8457 ||
           number == 0x845E || number == 0x8B9C;
}

Vec4f currentColorOf(const Material& material) {
    switch (material.colorMode) {
        case Material::ColorMode::Ambient: return material.ambient.front;
        case Material::ColorMode::Specular: return material.specular.front;
        case Material::ColorMode::Emission: return material.emission.front;
        default: return material.diffuse.front;
    }
}

void deriveFromAttributes(State& state, std::array<const StateAttribute*, 2> viewersPolygons) {
    state.usesObjectCoordinates = false;
    for (const auto& setting : state.attributes) {
        const auto& [object, kind] = setting.value;
        if (*kind->type == typeid(Material)) state.color = currentColorOf(static_cast<const Material&>(*object));
        if (*kind->type == typeid(Viewport)) state.viewport = static_cast<const Viewport*>(object);
        if (*kind->type == typeid(Program)) {
            const auto* program = static_cast<const Program*>(object);
            state.program = program->shaders.empty() ? nullptr : program;
            if (state.program == nullptr) continue;
        }
        if (*kind->type == typeid(PolygonMode)) {
            state.hasOutlines = static_cast<const PolygonMode*>(object)->mode.front == PolygonMode::Mode::Line;
            state.hasViewersPolygons = std::ranges::count(viewersPolygons, object) > 0;
        }
        state.usesObjectCoordinates = state.usesObjectCoordinates || kind->usesObjectCoordinates;
    }
}

/// Lays a StateSet over a state, or under it.
class StateMerger {
public:
    StateMerger(State& state, bool replaces, Problems& problems)
        : state_(state), replaces_(replaces), problems_(problems) {}

    void add(const StateSet& set) {
        addModes(set.modes, 0);
        addAttributes(set.attributes, 0);
        for (std::uint32_t unit = 0; unit < std::min<std::size_t>(set.textureModes.size(), fixedTextureUnits); ++unit)
            addModes(set.textureModes[unit], unit);
        for (std::uint32_t unit = 0; unit < std::min<std::size_t>(set.textureAttributes.size(), textureUnits); ++unit)
            addAttributes(set.textureAttributes[unit], unit);
        for (const auto& [uniform, flags] : set.uniforms) {
            if (uniform) put(state_.uniforms, {uniform->name, uniform.get()}, flags);
        }
        for (const auto& define : set.defines) put(state_.defines, {define.name, &define}, define.flags);
    }

private:
    template <class Entry>
    void put(std::vector<Entry>& settings, Entry setting, std::uint32_t flags) const {
        setting.overrides = (flags & StateFlags::overrides) != 0;
        const auto place = std::ranges::lower_bound(settings, setting.key, {}, &Entry::key);
        if (place == settings.end() || place->key != setting.key) {
            settings.insert(place, setting);
        } else if (replaces_ && (!place->overrides || (flags & StateFlags::isProtected) != 0)) {
            *place = setting;
        }
    }

    void addModes(const std::vector<StateSet::ModeEntry>& modes, std::uint32_t unit) {
        for (const auto& [mode, flags] : modes) {
            if ((flags & StateFlags::inherits) != 0 || isReservedMode(mode)) continue;
            const StateKey key{isTextureMode(mode) ? unit : StateKey::noUnit, static_cast<std::uint32_t>(mode)};
            put(state_.modes, {key, (flags & StateFlags::on) != 0}, flags);
        }
    }

    void addAttributes(const std::vector<StateSet::AttributeEntry>& attributes, std::uint32_t unit) {
        for (const auto& [attribute, flags] : attributes) {
            if (!attribute) continue;
            if (const AttributeKind* kind = kindOf(*attribute)) {
                put(state_.attributes, {kind->keyOf(*attribute, unit), {attribute.get(), kind}}, flags);
            } else {
                problems_.report(*attribute, "has no effect on the picture");
            }
        }
    }

    State& state_;
    bool replaces_;
    Problems& problems_;
};

}  // namespace

StateTree::StateTree(Problems& problems) : problems_(problems), empty_() {
    auto material = make<Material>();
    material->colorMode = Material::ColorMode::AmbientAndDiffuse;
    auto lightModel = make<LightModel>();
    lightModel->ambientIntensity = {0.1F, 0.1F, 0.1F, 1};
    defaults_.modes = {{GlEnum::DepthTest}, {GlEnum::Lighting}, {GlEnum::Light0}};
    defaults_.attributes = {{material}, {lightModel}, {make<BlendFunc>()}};

    const auto overridePolygons = [](StateSet& set, PolygonMode::Mode mode) {
        auto polygons = make<PolygonMode>();
        polygons->mode.front = mode;
        set.attributes = {{polygons, StateFlags::overrides}};
    };
    overridePolygons(lines_, PolygonMode::Mode::Line);
    overridePolygons(points_, PolygonMode::Mode::Point);
    noLighting_.modes = {{GlEnum::Lighting, StateFlags::overrides}};
    frontFaces_.modes = {{GlEnum::CullFace, StateFlags::on | StateFlags::overrides}};
    noTextures_.textureModes.resize(fixedTextureUnits);
    for (auto& modes : noTextures_.textureModes) {
        for (const GlEnum target : textureTargets) modes.push_back({target, StateFlags::overrides});
    }

    auto visibleOnly = make<AlphaFunc>();
    visibleOnly->function = CompareFunction::Greater;
    visibleOnly->referenceValue = 0;
    alphaTest_.modes = {{GlEnum::AlphaTest}};
    alphaTest_.attributes = {{visibleOnly}};
}

const State& StateTree::root(const FrameSettings& settings) {
    const State* state = &below(empty_, defaults_);
    if (settings.polygons == FrameSettings::Polygons::Lines) state = &below(*state, lines_);
    if (settings.polygons == FrameSettings::Polygons::Points) state = &below(*state, points_);
    if (settings.lighting == Lighting::Off) state = &below(*state, noLighting_);
    if (!settings.textures) state = &below(*state, noTextures_);
    if (settings.cullsBackFaces) state = &below(*state, frontFaces_);
    return *state;
}

const State& StateTree::below(const State& parent, const StateSet& set) { return combined(parent, set, Rank::Above); }

const State& StateTree::sortedByDepth(const State& state) { return combined(state, alphaTest_, Rank::Beneath); }

const State& StateTree::shading(const State& state) { return below(state, shadingState()); }

const State& StateTree::combined(const State& parent, const StateSet& set, Rank rank) {
    const auto [known, isNew] = states_.try_emplace({&parent, &set}, parent);
    if (isNew) {
        StateMerger(known->second, rank == Rank::Above, problems_).add(set);
        deriveFromAttributes(known->second,
                             {lines_.attributes.front().attribute.get(), points_.attributes.front().attribute.get()});
    }
    return known->second;
}

}  // namespace osgserial::gl
