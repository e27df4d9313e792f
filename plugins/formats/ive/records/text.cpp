// osgText.

#include <osgserial/scene/text.h>

#include "layouts.h"

namespace osgserial::ive {
namespace {

using text::Text;
using text::Text3D;
using text::TextBase;

void readPlacement(Reader& in, TextBase& text) {
    if (auto font = in.get<std::string>(); !font.empty()) text.fontFileName = std::move(font);
    in(text.fontResolution, text.characterSize.height, text.characterSize.aspectRatio, text.characterSizeMode,
       text.maximumWidth, text.maximumHeight, since(20, text.lineSpacing), text.alignment, single(text.rotation),
       text.autoRotateToScreen, text.layout, text.position);
}

void readDrawMode(Reader& in, TextBase& text) {
    in(text.drawMode);
    // The filled box took over the bit of the alignment mark.
    if (in.version() < 42 && (text.drawMode & TextBase::drawFilledBoundingBox) != 0)
        text.drawMode = (text.drawMode & ~TextBase::drawFilledBoundingBox) | TextBase::drawAlignmentMark;
}

template <class Unit>
std::u32string readCodePoints(Reader& in) {
    const auto units = in.get<std::vector<Unit>>();
    return {units.begin(), units.end()};
}

void readCharacters(Reader& in, TextBase& text) {
    const bool isNarrow = in.get<bool>();
    std::u32string codePoints =
        isNarrow || in.version() < 18 ? readCodePoints<std::uint8_t>(in) : readCodePoints<std::uint32_t>(in);
    // Up to OpenSceneGraph 3.0, wide text was written after as many zeros.
    const std::size_t half = codePoints.size() / 2;
    if (!isNarrow && codePoints.size() % 2 == 0 && codePoints.find_first_not_of(U'\0') >= half)
        codePoints.erase(0, half);
    setCodePoints(text, codePoints);
}

constexpr auto flatTextFields = [](Reader& in, Text& text) {
    readPlacement(in, text);
    in(text.color);
    readDrawMode(in, text);
    // OpenSceneGraph expects the box from version 41, but first wrote it in 42.
    const bool hasBox = in.version() > 41 || (in.version() == 41 && !in.isUsual(Guess::TextWithoutBox));
    in(when(hasBox, text.boundingBoxMargin, text.boundingBoxColor),
       since(28, text.backdrop, text.backdropOffset, text.backdropColor, text.backdropImplementation, text.gradientMode,
             single(text.gradientCorners)));
    readCharacters(in, text);
};

constexpr auto solidTextFields = [](Reader& in, Text3D& text) {
    readPlacement(in, text);
    readDrawMode(in, text);
    in(text.characterDepth, text.renderMode);
    readCharacters(in, text);
};

}  // namespace

Family textRecords() {
    static constexpr Record records[] = {
        record<Text, Drawable>(0x10000001, "osgText::Text").with(flatTextFields),
        record<Text3D, Drawable>(0x10000002, "osgText::Text3D").with(solidTextFields),
        record<text::FadeText, Text>(0x10000003, "osgText::FadeText").with([](Reader& in, text::FadeText& text) {
            in(text.fadeSpeed);
        }),
    };
    return records;
}

}  // namespace osgserial::ive
