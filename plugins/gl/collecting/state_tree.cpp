#include "collecting/state_tree.h"

#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/shader.h>

#include <algorithm>

#include "attribute_kind.h"
#include "passes/pass_states.h"

namespace osgserial::gl {
namespace {

/// Material sets GL_COLOR_MATERIAL. Some drivers let glEnable() switch on vertex arrays, which would be read unchecked.
bool isReservedMode(GlEnum mode) {
    const auto number = static_cast<std::uint32_t>(mode);
    return mode == GlEnum::ColorMaterial || (number >= 0x8074 && number <= 0x8079) || number == 0x8457 ||
           number == 0x845E || number == 0x8B9C;
}

void dropWhatCannotApply(State& state, Problems& problems) {
    std::erase_if(state.modes, [](const auto& mode) { return isReservedMode(GlEnum{mode.key.family}); });
    std::erase_if(state.attributes, [&](const auto& setting) {
        if (hasEffect(setting.key)) return false;
        problems.report(*setting.value, "has no effect on the picture");
        return true;
    });
}

void deriveFromAttributes(State& state, std::array<const StateAttribute*, 2> viewersPolygons) {
    state.color = state.isPhotograph ? state.photographColor() : state.currentColor();
    state.usesObjectCoordinates = false;
    for (const auto& [key, object, overrides] : state.attributes) {
        const AttributeKind& kind = kindOf(key, *object);
        if (*kind.type == typeid(Viewport)) state.viewport = static_cast<const Viewport*>(object);
        if (*kind.type == typeid(Program)) {
            const auto* program = static_cast<const Program*>(object);
            state.program = program->shaders.empty() ? nullptr : program;
            if (state.program == nullptr) continue;
        }
        if (*kind.type == typeid(PolygonMode)) {
            state.hasOutlines = static_cast<const PolygonMode*>(object)->mode.front == PolygonMode::Mode::Line;
            state.hasViewersPolygons = std::ranges::count(viewersPolygons, object) > 0;
        }
        state.usesObjectCoordinates = state.usesObjectCoordinates || kind.usesObjectCoordinates;
    }
}

}  // namespace

StateTree::StateTree(Problems& problems) : problems_(problems), empty_() {
    const auto overridePolygons = [](StateSet& set, PolygonMode::Mode mode) {
        auto polygons = make<PolygonMode>();
        polygons->mode.front = mode;
        set.attributes = {{polygons, StateFlags::overrides}};
    };
    overridePolygons(lines_, PolygonMode::Mode::Line);
    overridePolygons(points_, PolygonMode::Mode::Point);
    unlit_.modes = photograph_.modes = {{GlEnum::Lighting, StateFlags::isProtected}};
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
    const State* state = &below(empty_, InheritedState::viewerDefaults());
    if (settings.polygons == FrameSettings::Polygons::Lines) state = &below(*state, lines_);
    if (settings.polygons == FrameSettings::Polygons::Points) state = &below(*state, points_);
    if (!settings.textures) state = &below(*state, noTextures_);
    if (settings.cullsBackFaces) state = &below(*state, frontFaces_);
    return *state;
}

const State& StateTree::below(const State& parent, const StateSet& set) { return combined(parent, set, Rank::Above); }

const State& StateTree::sortedByDepth(const State& state) { return combined(state, alphaTest_, Rank::Beneath); }

const State& StateTree::shaded(const State& state, const Geometry& geometry, Lighting lighting) {
    // A shader lights as it likes, and may have its normals from anywhere.
    if (state.program != nullptr && lighting == Lighting::Auto) return state;
    const Shading shading = shadingOf(meshOf(geometry), state, lighting);
    if (shading == Shading::Photograph) return below(state, photograph_);
    return shading == Shading::Unlit && state.isOn(GlEnum::Lighting) ? below(state, unlit_) : state;
}

const State& StateTree::shading(const State& state) { return below(state, shadingState()); }

const State& StateTree::combined(const State& parent, const StateSet& set, Rank rank) {
    const auto [known, isNew] = states_.try_emplace({&parent, &set}, parent);
    if (isNew) {
        rank == Rank::Above ? known->second.apply(set) : known->second.fillIn(set);
        if (&set == &photograph_) known->second.isPhotograph = true;
        dropWhatCannotApply(known->second, problems_);
        deriveFromAttributes(known->second,
                             {lines_.attributes.front().attribute.get(), points_.attributes.front().attribute.get()});
    }
    return known->second;
}

}  // namespace osgserial::gl
