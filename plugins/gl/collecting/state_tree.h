#pragma once

#include <osgserial/scene/state_set.h>

#include <algorithm>
#include <compare>

#include "problems.h"

namespace osgserial {
struct Program;
struct Viewport;
}  // namespace osgserial

namespace osgserial::gl {

struct AttributeKind;

/// The units that have coordinates, modes and a TexEnv. Shaders can sample those above too.
constexpr std::uint32_t fixedTextureUnits = 8;
constexpr std::uint32_t textureUnits = 32;

/// Tells apart the settings that are in force together. One with the same key replaces another.
struct StateKey {
    static constexpr std::uint32_t noUnit = UINT32_MAX;

    std::uint32_t unit = noUnit;
    std::uint32_t family = 0;  ///< A mode's OpenGL constant, or an AttributeKind's family.
    std::uint32_t member = 0;  ///< Such as the number of a light.
    auto operator<=>(const StateKey&) const = default;
};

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

struct AppliedAttribute {
    const StateAttribute* object = nullptr;
    const AttributeKind* kind = nullptr;
    bool operator==(const AppliedAttribute&) const = default;
};

/// What all the StateSets on a path come to. Each list is sorted by key.
struct State {
    std::vector<Setting<StateKey, bool>> modes;
    std::vector<Setting<StateKey, AppliedAttribute>> attributes;
    std::vector<Setting<std::string_view, const UniformBase*>> uniforms;
    std::vector<Setting<std::string_view, const StateSet::DefineEntry*>> defines;

    // These follow from the attributes.
    const Program* program = nullptr;  ///< Null too for one without shaders.
    const Viewport* viewport = nullptr;
    Vec4f color;                         ///< Of a mesh that has no colours.
    bool hasOutlines = false;            ///< Polygons are drawn as lines.
    bool hasViewersPolygons = false;     ///< FrameSettings::polygons is in force.
    bool usesObjectCoordinates = false;  ///< The vertices may not be moved to another origin.
};

inline bool isOn(const State& state, GlEnum mode, std::uint32_t unit = StateKey::noUnit) {
    return valueIn(state.modes, StateKey{unit, static_cast<std::uint32_t>(mode)});
}

/// Works out inheritance, once for each pair of a state and a StateSet.
class StateTree {
public:
    explicit StateTree(Problems& problems);

    /// What a viewer starts with: a depth test, a headlight, and vertex colours as the material.
    const State& root(const FrameSettings& settings);
    const State& below(const State& parent, const StateSet& set);
    /// For a bin that is sorted from back to front: unless the state says otherwise, what is fully transparent is
    /// left out, and so hides nothing.
    const State& sortedByDepth(const State& state);
    /// For darkening what has been drawn in that state.
    const State& shading(const State& state);

    std::size_t size() const { return states_.size(); }
    void clear() { states_.clear(); }

private:
    enum class Rank { Above, Beneath };
    using Link = std::pair<const State*, const StateSet*>;
    struct LinkHash {
        std::size_t operator()(const Link& link) const {
            return std::hash<const void*>()(link.first) * 31 + std::hash<const void*>()(link.second);
        }
    };

    const State& combined(const State& parent, const StateSet& set, Rank rank);

    Problems& problems_;
    StateSet defaults_, lines_, points_, noLighting_, noTextures_, frontFaces_, alphaTest_;
    const State empty_;
    std::unordered_map<Link, State, LinkHash> states_;
};

}  // namespace osgserial::gl
