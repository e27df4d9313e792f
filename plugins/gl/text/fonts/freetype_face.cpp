#include "text/fonts/freetype_face.h"

#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <osgserial/core/error.h>

#include <algorithm>
#include <cmath>

#include "text/fonts/polygons.h"

namespace osgserial::gl {
namespace {

template <class Handle, auto release>
using FreeTypeOwner =
    std::unique_ptr<std::remove_pointer_t<Handle>, std::integral_constant<decltype(release), release>>;

class FreeTypeFace final : public Typeface {
public:
    FreeTypeFace(const FontFile& file, std::optional<Bytes> content) : content_(std::move(content)) {
        FT_Library library = nullptr;
        if (FT_Init_FreeType(&library) != 0) throw Error(ErrorCode::Unsupported, "FreeType does not start");
        library_.reset(library);
        const FT_Error error =
            content_ ? FT_New_Memory_Face(library, content_->data(), std::ssize(*content_), file.index, &face_)
                     : FT_New_Face(library, file.path.c_str(), file.index, &face_);
        if (error != 0 || !FT_IS_SCALABLE(face_) || face_->units_per_EM == 0)
            throw Error(ErrorCode::UnknownFormat, "it is not a font with outlines");
        if (face_->charmap == nullptr && face_->num_charmaps > 0) FT_Set_Charmap(face_, face_->charmaps[0]);
    }

    std::uint32_t glyphFor(char32_t character) override {
        constexpr char32_t firstSymbol = 0xF000;
        const bool isSymbolic = face_->charmap != nullptr && face_->charmap->encoding == FT_ENCODING_MS_SYMBOL;
        const FT_UInt glyph = FT_Get_Char_Index(face_, character);
        return glyph == 0 && isSymbolic ? FT_Get_Char_Index(face_, firstSymbol + character) : glyph;
    }

    GlyphMetrics metricsOf(std::uint32_t glyph) override {
        if (load(glyph) == nullptr) return {};
        const FT_Glyph_Metrics& units = face_->glyph->metrics;
        return {{inEms(units.horiBearingX), inEms(units.horiBearingY - units.height),
                 inEms(units.horiBearingX + units.width), inEms(units.horiBearingY)},
                inEms(units.horiAdvance),
                inEms(units.vertAdvance)};
    }

    float kerningOf(std::uint32_t left, std::uint32_t right) override {
        FT_Vector kerning{};
        FT_Get_Kerning(face_, left, right, FT_KERNING_UNSCALED, &kerning);
        return inEms(kerning.x);
    }

    void paint(std::uint32_t glyph, float swell, const GlyphCanvas& canvas) override {
        constexpr FT_Pos stepsPerPixel = 64;
        FT_Outline* outline = load(glyph);
        if (outline == nullptr) return;
        const FT_Pos stepsPerEm = stepsPerPixel * canvas.pixelsPerEm;
        const FT_Fixed scale = FT_DivFix(stepsPerEm, face_->units_per_EM);
        const FT_Matrix scaling{scale, 0, 0, scale};
        FT_Outline_Transform(outline, &scaling);
        FT_Outline_Translate(outline, stepsPerPixel * canvas.pen.x, stepsPerPixel * canvas.pen.y);

        const auto swollen =
            swell > 0 ? loadedGlyphGrownBy(std::lround(swell * static_cast<float>(stepsPerEm))) : nullptr;
        if (swollen) outline = &reinterpret_cast<FT_OutlineGlyph>(swollen.get())->outline;
        FT_Bitmap bitmap{};
        bitmap.width = static_cast<unsigned>(canvas.size.x);
        bitmap.rows = static_cast<unsigned>(canvas.size.y);
        bitmap.pitch = -canvas.rowLength;
        bitmap.buffer = canvas.pixels;
        bitmap.num_grays = 256;
        bitmap.pixel_mode = FT_PIXEL_MODE_GRAY;
        FT_Outline_Get_Bitmap(library_.get(), outline, &bitmap);
    }

    GlyphPolygon polygonOf(std::uint32_t glyph) override {
        FT_Outline* outline = load(glyph);
        return outline != nullptr ? polygonInside(*outline, inEms(1)) : GlyphPolygon();
    }

private:
    /// In the font's own units, and without running its hinting programs.
    FT_Outline* load(std::uint32_t glyph) {
        const bool isLoaded = FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE) == 0;
        return isLoaded && face_->glyph->format == FT_GLYPH_FORMAT_OUTLINE ? &face_->glyph->outline : nullptr;
    }

    FreeTypeOwner<FT_Glyph, &FT_Done_Glyph> loadedGlyphGrownBy(FT_Fixed radius) {
        FT_Stroker stroker = nullptr;
        FT_Glyph glyph = nullptr;
        if (FT_Stroker_New(library_.get(), &stroker) == 0 && FT_Get_Glyph(face_->glyph, &glyph) == 0) {
            FT_Stroker_Set(stroker, radius, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
            FT_Glyph_StrokeBorder(&glyph, stroker, /*inside=*/0, /*destroy=*/1);
        }
        FT_Stroker_Done(stroker);
        return FreeTypeOwner<FT_Glyph, &FT_Done_Glyph>(glyph);
    }

    /// The limit keeps a damaged font from asking for huge pictures.
    float inEms(FT_Pos units) const {
        constexpr float most = 3;
        return std::clamp(static_cast<float>(units) / static_cast<float>(face_->units_per_EM), -most, most);
    }

    std::optional<Bytes> content_;
    FreeTypeOwner<FT_Library, &FT_Done_FreeType> library_;  ///< One each, so that threads share nothing.
    FT_Face face_ = nullptr;                                ///< Goes with the library.
};

}  // namespace

std::unique_ptr<Typeface> openWithFreeType(const FontFile& file, std::optional<Bytes> content) {
    return std::make_unique<FreeTypeFace>(file, std::move(content));
}

}  // namespace osgserial::gl
