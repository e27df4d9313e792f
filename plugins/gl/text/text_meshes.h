#pragma once

// The geometry of texts, in ems.

#include <osgserial/scene/geometry.h>

#include "text/glyph_atlas.h"
#include "text/typesetting.h"

namespace osgserial::gl {

struct TextLayer {
    Ref<Geometry> geometry;
    const StateSet* page = nullptr;
    bool isBackdrop = false;
};

/// Adds the pictures that layersOf() will ask for.
void reserveGlyphs(const text::Text& text, const TextBlock& block, GlyphAtlas& atlas);
/// The backdrop, then the letters, from the atlas at that size.
std::vector<TextLayer> layersOf(const text::Text& text, const TextBlock& block, GlyphAtlas& atlas, int size);

/// Around the letters and their backdrop, with the margin if the box is drawn.
Rectangle frameOf(const text::TextBase& text, const TextBlock& block);
/// The filled box, the box and the alignment mark, as the draw mode asks.
std::vector<Ref<Geometry>> decorationsOf(const text::TextBase& text, const Rectangle& frame);

/// From z = 0 back to z = -1.
Ref<Geometry> extruded(const GlyphPolygon& polygon);

}  // namespace osgserial::gl
