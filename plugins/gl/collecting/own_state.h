#pragma once

// State for the geometry that the renderer makes itself, which a scene's textures and programs are not meant for.

#include <osgserial/meaning/substitutes.h>
#include <osgserial/scene/texture.h>

namespace osgserial::gl {

/// Plain vertex colours: no lighting, texture or program, whatever is above it.
Ref<StateSet> makeFlatState();

/// Goes below makeFlatState(), and blends the texture, multiplied by the vertex colours, over what is behind.
Ref<StateSet> makeBlendedState(const Ref<Texture2D>& texture);

/// Only sorts by depth, and lasts as long as the program.
const StateSet& depthSortedState();

}  // namespace osgserial::gl
