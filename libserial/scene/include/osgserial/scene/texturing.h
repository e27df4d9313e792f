#pragma once

#include <osgserial/scene/node.h>
#include <osgserial/scene/texture.h>

#include <array>
#include <cstddef>
#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial {

/// The units that have coordinates, modes and a TexEnv. Shaders can sample those above too.
constexpr std::uint32_t fixedTextureUnits = 8;

/// The modes that turn textures on.
inline constexpr std::array textureTargets{GlEnum::Texture1D, GlEnum::Texture2D, GlEnum::Texture3D,
                                           GlEnum::TextureRectangle, GlEnum::TextureCubeMap};

/// One of those, or Zero for a texture that only shaders can use.
GlEnum modeOf(const Texture& texture);

/// The node's StateSet, which is made if it has none. Other nodes may share it, and then see every change.
StateSet& stateSetOf(Node& node);

/// Makes this the unit's only texture, and turns on its mode, such as GL_TEXTURE_2D. The unit's other attributes stay.
/// A null Ref<Texture> takes the texture away.
void setTexture(StateSet& state, const Ref<Texture>& texture, std::size_t unit = 0);

/// The same with a new Texture2D of the image, which is returned. If it replaces a Texture2D, it takes over the
/// wrapping, the filters and the other settings of that.
Ref<Texture2D> setTexture(StateSet& state, const Ref<Image>& image, std::size_t unit = 0);

}  // namespace osgserial
#pragma GCC visibility pop
