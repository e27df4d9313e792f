#pragma once

// The StateSets that extra passes lay over a scene's own. They last as long as the program.

#include <osgserial/scene/state_set.h>

#include <initializer_list>

#include "collecting/state_tree.h"

namespace osgserial {
struct Texture;
}

namespace osgserial::gl {

/// The texture unit through which a fixed-function receiver of shadows hands on its normals.
constexpr std::uint32_t shadeNormalUnit = fixedTextureUnits - 1;
/// Marks the pixels that have been darkened, so that surfaces in the same place are darkened only once.
constexpr std::uint32_t shadeStencilBit = 0x80;

/// Builds a StateSet that wins over what is above it, and over what is below unless that is protected.
class Overrides {
public:
    Overrides& on(std::initializer_list<GlEnum> modes);
    Overrides& off(std::initializer_list<GlEnum> modes);
    Overrides& onUnit(std::size_t unit, Ref<StateAttribute> attribute, std::initializer_list<GlEnum> modes = {});
    Overrides& inBin(std::int32_t number, const std::string& name = "RenderBin");

    Overrides& with(Ref<StateAttribute> attribute);
    /// Adds a new attribute, which `setUp` fills in.
    template <class Attribute>
    Overrides& with(const auto& setUp) {
        const auto attribute = make<Attribute>();
        setUp(*attribute);
        return with(attribute);
    }

    const StateSet& set() const { return set_; }

private:
    static constexpr std::uint32_t flags = StateFlags::overrides | StateFlags::isProtected;

    StateSet set_;
};

/// Darkens the pixels that a receiver of shadows has just covered.
const StateSet& shadingState();

/// For what is drawn into a shadow map. What is blended casts a shadow where it is mostly opaque.
const StateSet& castingState(bool isBlended);

/// For what is drawn into an impostor's picture. That holds colours that are multiplied by their opacity, and in alpha
/// how much of the background shows through.
const StateSet& picturingState(bool isBlended);
/// Shows such a picture.
Ref<StateSet> spriteStateFor(Ref<Texture> picture);

}  // namespace osgserial::gl
