#pragma once

#include <osgserial/scene/text.h>

#include <map>

#include "collecting/handler.h"
#include "text/font_engine.h"

namespace osgserial::gl {

struct Glyph {
    Typeface* face = nullptr;
    std::uint32_t index = 0;
    GlyphMetrics metrics = {};
    Rectangle room = {};  ///< What it adds to the box of a text.

    bool hasInk() const { return metrics.ink.width() > 0 && metrics.ink.height() > 0; }
};

/// The font that a text names, and the glyphs that it has been asked for.
struct Font {
    Typeface* face = nullptr;
    bool isBuiltIn = false;
    std::unordered_map<char32_t, Glyph> glyphs = {};
};

/// Finds and opens the fonts of one scene, and reports those that it cannot.
class FontCache {
public:
    explicit FontCache(const FeatureContext& context) : files_(context.files), problems_(context.problems) {}

    /// Null if there is no font at all.
    Font* fontOf(const text::TextBase& text);
    /// From another font if this one lacks it.
    const Glyph& glyphOf(Font& font, char32_t character);

private:
    Typeface* faceNamedBy(const text::TextBase& text);
    Typeface* faceIn(const std::optional<FontFile>& file);

    SceneFiles& files_;
    Problems& problems_;
    std::map<FontFile, std::unique_ptr<Typeface>> faces_;
    std::map<std::string, Font> fonts_;
};

}  // namespace osgserial::gl
