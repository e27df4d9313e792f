#pragma once

#include <freetype/freetype.h>

#include "text/font_engine.h"

namespace osgserial::gl {

/// The outline with straight pieces for its curves, and the triangles that fill it.
GlyphPolygon polygonInside(FT_Outline& outline, float emsPerUnit);

}  // namespace osgserial::gl
