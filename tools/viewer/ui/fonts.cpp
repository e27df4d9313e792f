#include "viewer/ui/fonts.h"

#include <fontconfig/fontconfig.h>
#include <osgserial/core/file_names.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>

namespace osgserial::viewer {
namespace {

using FontList = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;

/// All the fonts of this machine, those most like the desktop's first.
FontList fontsByPreference() {
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    return {FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy};
}

/// Empty unless it is a kind of font that Dear ImGui reads.
std::string usableFileOf(const FcPattern* font) {
    FcChar8* name = nullptr;
    FcBool isColoured = FcFalse;
    FcBool isVariable = FcFalse;
    FcPatternGetBool(font, FC_COLOR, 0, &isColoured);
    FcPatternGetBool(font, FC_VARIABLE, 0, &isVariable);
    if (isColoured != FcFalse || isVariable != FcFalse || FcPatternGetString(font, FC_FILE, 0, &name) != FcResultMatch)
        return {};
    const std::string file = reinterpret_cast<const char*>(name);
    const std::string extension = extensionOf(file);
    return extension == "ttf" || extension == "ttc" || extension == "otf" ? file : "";
}

}  // namespace

FontChoice::FontChoice() {
    for (ImWchar latin = ' '; latin <= 0xFF; ++latin) {
        if (latin < 0x7F || latin >= 0xA0) characters_.insert(latin);
    }
    cover("…‹");
}

void FontChoice::cover(std::string_view text) {
    while (!text.empty()) {
        FcChar32 character = 0;
        const int length = FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()), &character,
                                        static_cast<int>(std::min<std::size_t>(text.size(), 4)));
        if (length > 1 && character < IM_UNICODE_CODEPOINT_MAX) characters_.insert(static_cast<ImWchar>(character));
        text.remove_prefix(static_cast<std::size_t>(std::max(length, 1)));
    }
}

void FontChoice::chooseFaces() {
    faces_.clear();
    const FontList fonts = fontsByPreference();
    if (!fonts) return;
    std::set<ImWchar> missing = characters_;
    for (const FcPattern* font : std::span(fonts->fonts, static_cast<std::size_t>(fonts->nfont))) {
        Face face{usableFileOf(font)};
        FcCharSet* available = nullptr;
        FcPatternGetInteger(font, FC_INDEX, 0, &face.index);
        // A higher index is one style of a variable font.
        if (face.file.empty() || face.index > 0xFFFF ||
            FcPatternGetCharSet(font, FC_CHARSET, 0, &available) != FcResultMatch)
            continue;
        for (const ImWchar character : missing) {
            if (FcCharSetHasChar(available, character) != FcFalse) face.ranges.insert(face.ranges.end(), 2, character);
        }
        if (face.ranges.empty()) continue;
        for (const ImWchar character : face.ranges) missing.erase(character);
        face.ranges.push_back(0);
        faces_.push_back(std::move(face));
        if (missing.empty()) return;
    }
}

void FontChoice::fill(ImFontAtlas& atlas, float scale) {
    atlas.Clear();
    chooseFaces();
    countInAtlas_ = characters_.size();
    ImFontConfig config;
    config.SizePixels = std::round(15 * scale);
    config.RasterizerMultiply = 1.2F;
    for (const Face& face : faces_) {
        config.FontNo = face.index;
        atlas.AddFontFromFileTTF(face.file.c_str(), config.SizePixels, &config, face.ranges.data());
        config.MergeMode = true;
    }
    if (faces_.empty()) atlas.AddFontDefault(&config);
}

}  // namespace osgserial::viewer
