// Chooses among the system's fonts, with Fontconfig.

#include <fontconfig/fontconfig.h>
#include <osgserial/core/module.h>
#include <osgserial/core/text.h>

#include <span>

#include "text/fonts/freetype_face.h"

namespace osgserial::gl {
namespace {

using FontPattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;

struct FontRequest {
    std::string family;
    bool isBold = false;
    bool isItalic = false;
};

std::string withoutExtension(const std::string& name) { return std::filesystem::path(name).stem(); }

/// The fonts of Windows that scenes name most. Fontconfig knows which free ones have the same widths.
std::optional<FontRequest> windowsFontCalled(const std::string& name) {
    constexpr std::array<std::pair<std::string_view, const char*>, 6> families{{{"arial", "Arial"},
                                                                                {"helvetica", "Helvetica"},
                                                                                {"times new roman", "Times New Roman"},
                                                                                {"times", "Times New Roman"},
                                                                                {"courier new", "Courier New"},
                                                                                {"cour", "Courier New"}}};
    const std::string stem = lowerCase(withoutExtension(name));
    for (const auto& [start, family] : families) {
        if (!stem.starts_with(start)) continue;
        const std::string style = stem.substr(start.size());
        if (style.empty() || style == "bd" || style == "i" || style == "bi")
            return FontRequest{family, style.starts_with('b'), style.ends_with('i')};
    }
    return std::nullopt;
}

FontPattern patternFor(const FontRequest& request) {
    FontPattern pattern(FcPatternCreate(), FcPatternDestroy);
    FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(request.family.c_str()));
    FcPatternAddBool(pattern.get(), FC_OUTLINE, FcTrue);
    FcPatternAddBool(pattern.get(), FC_COLOR, FcFalse);
    if (request.isBold) FcPatternAddInteger(pattern.get(), FC_WEIGHT, FC_WEIGHT_BOLD);
    if (request.isItalic) FcPatternAddInteger(pattern.get(), FC_SLANT, FC_SLANT_ITALIC);
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    return pattern;
}

const char* propertyOf(const FcPattern* font, const char* property, int position = 0) {
    FcChar8* text = nullptr;
    FcPatternGetString(font, property, position, &text);
    return reinterpret_cast<const char*>(text);
}

/// Empty for a font without outlines.
std::optional<FontFile> fileOf(const FcPattern* font) {
    FcBool hasOutlines = FcFalse;
    FcPatternGetBool(font, FC_OUTLINE, 0, &hasOutlines);
    const char* path = propertyOf(font, FC_FILE);
    if (hasOutlines == FcFalse || path == nullptr) return std::nullopt;
    FontFile file{path};
    FcPatternGetInteger(font, FC_INDEX, 0, &file.index);
    return file;
}

/// All fonts, plain ones without serifs first.
std::span<FcPattern* const> installedFonts() {
    static const FcFontSet* const fonts = [] {
        FcResult result{};
        return FcFontSort(nullptr, patternFor({"sans-serif"}).get(), FcFalse, nullptr, &result);
    }();
    if (fonts == nullptr) return {};
    return {fonts->fonts, static_cast<std::size_t>(fonts->nfont)};
}

std::optional<FontFile> firstFontThat(const auto& fits) {
    for (const FcPattern* font : installedFonts()) {
        if (!fits(font)) continue;
        if (std::optional<FontFile> file = fileOf(font)) return file;
    }
    return std::nullopt;
}

/// Without letter case, spaces and hyphens.
std::string fontKeyOf(std::string_view name) {
    std::string key = lowerCase(name);
    std::erase_if(key, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
    return key;
}

bool isCalled(const FcPattern* font, const std::string& key) {
    for (const char* property : {FC_FAMILY, FC_FULLNAME}) {
        for (int i = 0; const char* name = propertyOf(font, property, i); ++i) {
            if (fontKeyOf(name) == key) return true;
        }
    }
    return false;
}

class SystemFontEngine final : public FontEngine {
public:
    std::unique_ptr<Typeface> open(const FontFile& file, std::optional<Bytes> content) const override {
        return openWithFreeType(file, std::move(content));
    }

    std::optional<FontFile> installed(const std::string& name) const override {
        const std::string key = fontKeyOf(withoutExtension(name));
        std::optional<FontFile> file = firstFontThat([&](const FcPattern* font) {
            const char* path = propertyOf(font, FC_FILE);
            return path != nullptr && fontKeyOf(withoutExtension(path)) == key;
        });
        if (!file) file = firstFontThat([&](const FcPattern* font) { return isCalled(font, key); });
        return !file && windowsFontCalled(name) ? nearestTo(name) : file;
    }

    std::optional<FontFile> nearestTo(const std::string& name) const override {
        const FontPattern wanted = patternFor(windowsFontCalled(name).value_or(FontRequest{withoutExtension(name)}));
        FcResult result{};
        const FontPattern font(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
        return font ? fileOf(font.get()) : std::nullopt;
    }

    std::optional<FontFile> firstWith(char32_t character) const override {
        return firstFontThat([&](const FcPattern* font) {
            FcCharSet* characters = nullptr;
            FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
            return FcCharSetHasChar(characters, character) != FcFalse;
        });
    }
};

}  // namespace
}  // namespace osgserial::gl

OSGSERIAL_MODULE(osgserial::gl::FontEngine, osgserial::gl::SystemFontEngine)
