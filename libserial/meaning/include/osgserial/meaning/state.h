#pragma once

// What state applies to a mesh, and is it lit?

#include <osgserial/core/lighting.h>
#include <osgserial/meaning/roles.h>
#include <osgserial/scene/state_set.h>

#include <algorithm>
#include <compare>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct Geometry;
struct Material;
struct Texture;

/// The StateSet that a node adds, if any. An unknown class has the one inside it, and a skinned mesh without one has
/// its bind pose's. A LightSource has one that switches its light on, whatever the file says.
Ref<const StateSet> ownStateOf(const Node& node, NodeRole role);

/// The render bin that a mesh is drawn in.
struct RenderBin {
    enum class Order : std::uint8_t { ByState, BackToFront, FrontToBack, AsCollected };

    /// Returns whether the StateSet names a bin, and nothing above overrides it.
    bool apply(const StateSet& set);

    std::int32_t number = 0;
    Order order = Order::ByState;
    bool overrides = false;
};

/// Tells apart the settings that are in force together. One with the same key replaces another.
struct StateKey {
    static constexpr std::uint32_t noUnit = UINT32_MAX;

    std::uint32_t unit = noUnit;
    std::uint32_t family = 0;  ///< A mode's OpenGL constant, or a number for attributes that replace each other.
    std::uint32_t member = 0;  ///< Such as the number of a light.
    auto operator<=>(const StateKey&) const = default;
};

StateKey keyOf(const StateAttribute& attribute, std::uint32_t unit);

template <class Key, class Value>
struct Setting {
    Key key;
    Value value;
    bool overrides = false;
};

/// A null or zero value if the key is not among the settings.
template <class Key, class Value>
Value valueIn(const std::vector<Setting<Key, Value>>& settings, const Key& key) {
    const auto found = std::ranges::lower_bound(settings, key, {}, &Setting<Key, Value>::key);
    return found != settings.end() && found->key == key ? found->value : Value{};
}

/// What all the StateSets on a path come to. It points into them. Each list is sorted by key.
struct InheritedState {
    /// What a viewer starts with: a depth test, a headlight, and vertex colours as the material.
    static const StateSet& viewerDefaults();

    /// Adds the StateSet of a node further down.
    void apply(const StateSet& set);
    /// Adds only what has not been set.
    void fillIn(const StateSet& set);

    bool isOn(GlEnum mode, std::uint32_t unit = StateKey::noUnit) const {
        return valueIn(modes, StateKey{unit, static_cast<std::uint32_t>(mode)});
    }

    /// Null if there is none. Textures and their settings have a unit.
    template <class T>
    const T* attribute(std::uint32_t unit = StateKey::noUnit) const {
        for (const auto& setting : attributes) {
            if (const T* found = setting.key.unit == unit ? dynamic_cast<const T*>(setting.value) : nullptr)
                return found;
        }
        return nullptr;
    }

    /// The textures that are switched on, with their units, in order.
    std::vector<std::pair<std::uint32_t, const Texture*>> textures() const;
    /// The viewer's own if the scene sets none.
    const Material& material() const;
    /// Of a mesh that has no colours.
    Vec4f currentColor() const;
    /// The same for a photograph, with the emission. Grey only dims it, and becomes white; a tint stays.
    Vec4f photographColor() const;

    std::vector<Setting<StateKey, bool>> modes;
    std::vector<Setting<StateKey, const StateAttribute*>> attributes;
    std::vector<Setting<std::string_view, const UniformBase*>> uniforms;
    std::vector<Setting<std::string_view, const StateSet::DefineEntry*>> defines;
    RenderBin bin;
};

enum class Shading {
    Lit,
    Unlit,       ///< It has its colours or else InheritedState::currentColor(), times its texture.
    Photograph,  ///< The same, with InheritedState::photographColor().
};

/// A photograph is a mesh without normals that shows a texture or colours of its own. Where the scene itself turns
/// lighting off and gives a material, that material is taken as it is.
Shading shadingOf(const Geometry& geometry, const InheritedState& state, Lighting lighting = Lighting::Auto);

}  // namespace osgserial
#pragma GCC visibility pop
