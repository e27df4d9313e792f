#include "text/font_cache.h"

#include <osgserial/core/module.h>

namespace osgserial::gl {
namespace {

const FontEngine& fontEngine() {
    static const auto& engine = loadModule<FontEngine>("fonts", "text");
    return engine;
}

/// OpenSceneGraph's built-in font has cells of 8 by 12 pixels, two of them below the base line.
void fitToBuiltInCell(Glyph& glyph) {
    if (glyph.metrics.advance == 0) return;
    glyph.metrics.advance = std::max(glyph.metrics.advance, 8.0F / 12);
    glyph.metrics.verticalAdvance = 1;
    glyph.room = {0, -2.0F / 12, glyph.metrics.advance, 10.0F / 12};
}

}  // namespace

Font* FontCache::fontOf(const text::TextBase& text) {
    constexpr std::size_t mostFonts = 500;
    std::string name = text.fontFileName.value_or("");
    if (fonts_.size() >= mostFonts && !fonts_.contains(name)) {
        problems_.report("the scene names too many fonts, and the built-in one stands in for the rest");
        name.clear();
    }
    const auto [known, isNew] = fonts_.try_emplace(name);
    Font& font = known->second;
    if (isNew) {
        font.isBuiltIn = known->first.empty();
        try {
            font.face = font.isBuiltIn ? faceIn(fontEngine().nearestTo("monospace")) : faceNamedBy(text);
            if (font.face == nullptr) problems_.report("text is left out: no font is installed");
        } catch (const Error& error) {
            problems_.report("text is left out: " + error.diagnostic().message);
        }
    }
    return font.face != nullptr ? &font : nullptr;
}

Typeface* FontCache::faceNamedBy(const text::TextBase& text) {
    const std::string& name = *text.fontFileName;
    const std::string fileName = name.substr(name.find_last_of("/\\") + 1);
    std::string cause;
    for (const std::string& candidate : {name, "fonts/" + fileName}) {
        try {
            const FontFile file{files_.locate(text, candidate)};
            std::unique_ptr<Typeface>& face = faces_[file];
            if (!face) face = fontEngine().open(file, files_.read(file.path));
            return face.get();
        } catch (const Error& error) {
            if (cause.empty() || error.code() != ErrorCode::Io) cause = error.diagnostic().message;
        }
    }
    if (Typeface* face = faceIn(fontEngine().installed(fileName))) return face;
    const std::optional<FontFile> standIn = fontEngine().nearestTo(fileName);
    if (standIn)
        problems_.report(standIn->path.filename().string() + " stands in for the font " + files_.quoted(name) + ": " +
                         cause);
    return faceIn(standIn);
}

Typeface* FontCache::faceIn(const std::optional<FontFile>& file) {
    if (!file) return nullptr;
    std::unique_ptr<Typeface>& face = faces_[*file];
    if (!face) face = fontEngine().open(*file, std::nullopt);
    return face.get();
}

const Glyph& FontCache::glyphOf(Font& font, char32_t character) {
    const auto [known, isNew] = font.glyphs.try_emplace(character);
    Glyph& glyph = known->second;
    if (!isNew) return glyph;
    glyph = {font.face, font.face->glyphFor(character)};
    try {
        if (Typeface* other = glyph.index == 0 ? faceIn(fontEngine().firstWith(character)) : nullptr)
            glyph = {other, other->glyphFor(character)};
    } catch (const Error& error) {
        problems_.report("an installed font is left out: " + error.diagnostic().message);
    }
    if (glyph.index == 0) problems_.report("a text has characters that no installed font has");
    glyph.metrics = glyph.face->metricsOf(glyph.index);
    glyph.room = glyph.metrics.ink;
    if (font.isBuiltIn) fitToBuiltInCell(glyph);
    return glyph;
}

}  // namespace osgserial::gl
