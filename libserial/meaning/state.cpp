#include <osgserial/core/remnant.h>
#include <osgserial/core/wrapper.h>
#include <osgserial/meaning/attribute_families.h>
#include <osgserial/meaning/state.h>
#include <osgserial/meaning/vertex_attributes.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/texturing.h>
#include <osgserial/scene/uniform.h>

namespace osgserial {
namespace {

Ref<const StateSet> stateSetInside(const Object& unknown) {
    if (!unknown.provenance.remnant) return nullptr;
    for (const Remnant::Piece& piece : unknown.provenance.remnant->pieces) {
        if (Ref<StateSet> state = as<StateSet>(piece.object)) return state;
    }
    return nullptr;
}

Ref<const StateSet> stateSwitchingOn(const Light& light) {
    constexpr std::uint32_t mostLights = 8;
    auto state = make<StateSet>();
    if (const auto number = static_cast<std::uint32_t>(light.number); number < mostLights)
        state->modes = {{static_cast<GlEnum>(static_cast<std::uint32_t>(GlEnum::Light0) + number)}};
    return state;
}

// Which of several that can be in force together an attribute is.
std::uint32_t memberNumber(const StateAttribute& /*only*/) { return 0; }
std::uint32_t memberNumber(const Light& light) { return static_cast<std::uint32_t>(light.number); }
std::uint32_t memberNumber(const ClipPlane& plane) { return plane.number; }
std::uint32_t memberNumber(const Hint& hint) { return static_cast<std::uint32_t>(hint.target); }
std::uint32_t memberNumber(const VertexAttribDivisor& divisor) { return divisor.index; }
std::uint32_t memberNumber(const BufferIndexBinding& binding) {
    return static_cast<std::uint32_t>(binding.target) << 16 | binding.index;
}

template <class T>
std::optional<StateKey> keyAs(const StateAttribute& attribute, std::uint32_t unit, std::uint32_t position) {
    const auto* own = dynamic_cast<const T*>(&attribute);
    if (own == nullptr) return std::nullopt;
    constexpr bool isPerUnit = isOneOf<T, Texture, TexEnv, TexEnvCombine, TexEnvFilter, TexGen, TexMat, PointSprite>;
    return StateKey{isPerUnit ? unit : StateKey::noUnit,
                    isOneOf<T, TexEnvCombine, StencilTwoSided> ? position - 1 : position, memberNumber(*own)};
}

bool isTextureMode(GlEnum mode) {
    return std::ranges::count(textureTargets, mode) > 0 || (mode >= GlEnum::TextureGenS && mode <= GlEnum::TextureGenQ);
}

void merge(InheritedState& state, const StateSet& set, bool replaces) {
    const auto put = [&]<class Entry>(std::vector<Entry>& settings, std::type_identity_t<Entry> setting,
                                      std::uint32_t flags) {
        setting.overrides = (flags & StateFlags::overrides) != 0;
        const auto place = std::ranges::lower_bound(settings, setting.key, {}, &Entry::key);
        if (place == settings.end() || place->key != setting.key) {
            settings.insert(place, setting);
        } else if (replaces && (!place->overrides || (flags & StateFlags::isProtected) != 0)) {
            *place = setting;
        }
    };
    const auto putModes = [&](const std::vector<StateSet::ModeEntry>& modes, std::uint32_t unit) {
        for (const auto& [mode, flags] : modes) {
            const StateKey key{isTextureMode(mode) ? unit : StateKey::noUnit, static_cast<std::uint32_t>(mode)};
            if ((flags & StateFlags::inherits) == 0) put(state.modes, {key, (flags & StateFlags::on) != 0}, flags);
        }
    };
    const auto putAttributes = [&](const std::vector<StateSet::AttributeEntry>& attributes, std::uint32_t unit) {
        for (const auto& [attribute, flags] : attributes) {
            if (attribute) put(state.attributes, {keyOf(*attribute, unit), attribute.get()}, flags);
        }
    };
    constexpr std::size_t shaderUnits = 32;
    putModes(set.modes, 0);
    putAttributes(set.attributes, 0);
    for (std::uint32_t unit = 0; unit < std::min<std::size_t>(set.textureModes.size(), fixedTextureUnits); ++unit)
        putModes(set.textureModes[unit], unit);
    for (std::uint32_t unit = 0; unit < std::min(set.textureAttributes.size(), shaderUnits); ++unit)
        putAttributes(set.textureAttributes[unit], unit);
    for (const auto& [uniform, flags] : set.uniforms) {
        if (uniform) put(state.uniforms, {uniform->name, uniform.get()}, flags);
    }
    for (const auto& define : set.defines) put(state.defines, {define.name, &define}, define.flags);
}

const Material& viewersMaterial() {
    return static_cast<const Material&>(*InheritedState::viewerDefaults().attributes.front().attribute);
}

}  // namespace

Ref<const StateSet> ownStateOf(const Node& node, NodeRole role) {
    if (node.provenance.standsFor) return stateSetInside(*node.provenance.standsFor);
    if (role == NodeRole::LightSource) {
        if (const Ref<Light>& light = static_cast<const LightSource&>(node).light) return stateSwitchingOn(*light);
    }
    if (role == NodeRole::Geometry && !node.stateSet && typeid(node) != typeid(Geometry)) {
        const auto* rig = dynamic_cast<const animation::RigGeometry*>(&node);
        if (rig != nullptr && rig->sourceGeometry) return rig->sourceGeometry->stateSet;
    }
    return node.stateSet;
}

bool RenderBin::apply(const StateSet& set) {
    using Mode = StateSet::RenderBinMode;
    const auto has = [&](Mode mode) { return (static_cast<int>(set.renderBinMode) & static_cast<int>(mode)) != 0; };
    const bool namesBin =
        set.renderBinMode != Mode::Inherit && !set.binName.empty() && (!overrides || has(Mode::Protected));
    overrides = overrides || has(Mode::Override);
    if (!namesBin) return false;
    number = set.binNumber;
    order = set.binName == "DepthSortedBin" || set.binName == "SORT_BACK_TO_FRONT" ? Order::BackToFront
            : set.binName == "SORT_FRONT_TO_BACK"                                  ? Order::FrontToBack
            : set.binName == "TraversalOrderBin"                                   ? Order::AsCollected
                                                                                   : Order::ByState;
    return true;
}

StateKey keyOf(const StateAttribute& attribute, std::uint32_t unit) {
    static constexpr auto classes = describeAttributeClasses([]<class T>() { return &keyAs<T>; });
    for (std::uint32_t position = 0; position < classes.size(); ++position) {
        if (const std::optional<StateKey> key = classes[position](attribute, unit, position)) return *key;
    }
    const ObjectWrapper* described = detail::describedWrapperOf(attribute);
    const std::size_t hash =
        described != nullptr ? std::hash<std::string_view>()(described->name) : typeid(attribute).hash_code();
    return {StateKey::noUnit, static_cast<std::uint32_t>(hash) | 1U << 31, unit};
}

const StateSet& InheritedState::viewerDefaults() {
    static const StateSet defaults = [] {
        auto material = make<Material>();
        material->colorMode = Material::ColorMode::AmbientAndDiffuse;
        auto lightModel = make<LightModel>();
        lightModel->ambientIntensity = {0.1F, 0.1F, 0.1F, 1};
        StateSet made;
        made.modes = {{GlEnum::DepthTest}, {GlEnum::Lighting}, {GlEnum::Light0}};
        made.attributes = {{material}, {lightModel}, {make<BlendFunc>()}};
        return made;
    }();
    return defaults;
}

void InheritedState::apply(const StateSet& set) {
    merge(*this, set, true);
    bin.apply(set);
}

void InheritedState::fillIn(const StateSet& set) { merge(*this, set, false); }

std::vector<std::pair<std::uint32_t, const Texture*>> InheritedState::textures() const {
    std::vector<std::pair<std::uint32_t, const Texture*>> found;
    for (const auto& [key, value, overrides] : attributes) {
        const auto* texture = key.unit != StateKey::noUnit ? dynamic_cast<const Texture*>(value) : nullptr;
        if (texture != nullptr && isOn(modeOf(*texture), key.unit)) found.emplace_back(key.unit, texture);
    }
    return found;
}

const Material& InheritedState::material() const {
    const auto* own = attribute<Material>();
    return own != nullptr ? *own : viewersMaterial();
}

Vec4f InheritedState::currentColor() const {
    const Material& given = material();
    switch (given.colorMode) {
        case Material::ColorMode::Ambient: return given.ambient.front;
        case Material::ColorMode::Specular: return given.specular.front;
        case Material::ColorMode::Emission: return given.emission.front;
        default: return given.diffuse.front;
    }
}

Vec4f InheritedState::photographColor() const {
    constexpr float leastGrey = 0.9F;
    const Vec4f color = currentColor(), &emission = material().emission.front;
    const Vec4f tint{color.x + emission.x, color.y + emission.y, color.z + emission.z, color.w};
    const auto [darkest, brightest] = std::minmax({tint.x, tint.y, tint.z});
    return darkest >= leastGrey * brightest ? Vec4f{1, 1, 1, color.w} : tint;
}

Shading shadingOf(const Geometry& geometry, const InheritedState& state, Lighting lighting) {
    const bool isLitInScene = state.isOn(GlEnum::Lighting);
    const Shading usual = isLitInScene && lighting != Lighting::Off ? Shading::Lit : Shading::Unlit;
    if (lighting == Lighting::Osg || VertexAttribute(geometry, Geometry::Attribute::Normal).isUsed()) return usual;
    const Material& material = state.material();
    if (!isLitInScene && &material != &viewersMaterial()) return usual;
    const bool showsColors = material.colorMode != Material::ColorMode::Off &&
                             VertexAttribute(geometry, Geometry::Attribute::Color).isUsed();
    const auto isMapped = [&](const std::pair<std::uint32_t, const Texture*>& texture) {
        return VertexAttribute(geometry, Geometry::Attribute::TexCoord, texture.first).isUsed() ||
               state.isOn(GlEnum::TextureGenS, texture.first);
    };
    return showsColors || std::ranges::any_of(state.textures(), isMapped) ? Shading::Photograph : usual;
}

}  // namespace osgserial
