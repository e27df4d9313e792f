#pragma once

#include <osgserial/meaning/state.h>
#include <osgserial/scene/texturing.h>

#include <unordered_map>

#include "problems.h"

namespace osgserial {
struct Geometry;
struct Program;
struct Viewport;
}  // namespace osgserial

namespace osgserial::gl {

constexpr std::uint32_t textureUnits = 32;

/// With what follows from the attributes, and without what OpenGL is not to be given.
struct State : InheritedState {
    const Program* program = nullptr;  ///< Null too for one without shaders.
    const Viewport* viewport = nullptr;
    Vec4f color;  ///< Of a mesh that has no colours.
    bool isPhotograph = false;
    bool hasOutlines = false;            ///< Polygons are drawn as lines.
    bool hasViewersPolygons = false;     ///< FrameSettings::polygons is in force.
    bool usesObjectCoordinates = false;  ///< The vertices may not be moved to another origin.
};

/// Works out inheritance, once for each pair of a state and a StateSet.
class StateTree {
public:
    explicit StateTree(Problems& problems);

    const State& root(const FrameSettings& settings);
    const State& below(const State& parent, const StateSet& set);
    /// For a bin that is sorted from back to front: unless the state says otherwise, what is fully transparent is
    /// left out, and so hides nothing.
    const State& sortedByDepth(const State& state);
    /// For a mesh that is drawn in that state: unlit if it is a photograph, or if all is.
    const State& shaded(const State& state, const Geometry& geometry, Lighting lighting);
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
    StateSet lines_, points_, unlit_, photograph_, noTextures_, frontFaces_, alphaTest_;
    const State empty_;
    std::unordered_map<Link, State, LinkHash> states_;
};

}  // namespace osgserial::gl
