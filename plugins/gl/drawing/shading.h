#pragma once

// Shadows are laid over what has been drawn, so a receiver keeps its own materials, textures and shaders.

#include "collecting/draw_list.h"
#include "drawing/programs.h"
#include "drawing/textures.h"

namespace osgserial::gl {

constexpr std::uint32_t shadowMapUnit = textureUnits - 1;

/// It places vertices as the receiver's own program does.
const LinkedProgram& shadingProgramFor(const State& receiver, Programs& programs);

/// The program is in use, and `shadowMapUnit` is the active one.
void setUpShading(const LinkedProgram& program, const Shadows& shadows, const State& receiver,
                  const WindowArea<double>& viewport, Textures& textures);

/// Clears the bit of the stencil buffer that marks the pixels that have been darkened.
void clearShadeMarks();

}  // namespace osgserial::gl
