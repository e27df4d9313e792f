#pragma once

#include "text/font_cache.h"

namespace osgserial::gl {

struct PlacedGlyph {
    const Glyph* glyph = nullptr;
    Vec2f pen;
};

/// A text in lines. Lengths are in ems, from the point that goes to the text's position.
struct TextBlock {
    std::vector<PlacedGlyph> glyphs;  ///< Those that have ink.
    Rectangle box;
};

/// The width and height of an em, in the text's own units.
Vec2f emSizeOf(const text::TextBase& text);

TextBlock typeset(const text::TextBase& text, std::u32string_view characters, Font& font, FontCache& fonts);

}  // namespace osgserial::gl
