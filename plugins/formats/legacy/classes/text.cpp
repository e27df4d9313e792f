#include <osgserial/scene/text.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

using text::Text;
using text::Text3D;
using text::TextBase;

constexpr auto textAlignments =
    sequence(TextBase::Alignment::LeftTop, "LEFT_TOP", "LEFT_CENTER", "LEFT_BOTTOM", "CENTER_TOP", "CENTER_CENTER",
             "CENTER_BOTTOM", "RIGHT_TOP", "RIGHT_CENTER", "RIGHT_BOTTOM", "LEFT_BASE_LINE", "CENTER_BASE_LINE",
             "RIGHT_BASE_LINE", "LEFT_BOTTOM_BASE_LINE", "CENTER_BOTTOM_BASE_LINE", "RIGHT_BOTTOM_BASE_LINE") +
    sequence(TextBase::Alignment::LeftBaseLine, "BASE_LINE");

constexpr auto textSizeModes = sequence(TextBase::SizeMode::Object, "OBJECT_COORDS", "SCREEN_COORDS",
                                        "OBJECT_COORDS_WITH_MAXIMUM_SCREEN_SIZE_CAPPED_BY_FONT_HEIGHT");

constexpr auto textPlanes = sequence(TextBase::AxisAlignment::XyPlane, "XY_PLANE", "REVERSED_XY_PLANE", "XZ_PLANE",
                                     "REVERSED_XZ_PLANE", "YZ_PLANE", "REVERSED_YZ_PLANE", "SCREEN");

/// In quotes if it is Latin-1, and otherwise as a list of code points.
void characterFields(Fields& io, TextBase& text) {
    const std::u32string known = io.isReading() ? U"" : codePointsOf(text);
    std::vector<std::uint32_t> codePoints(known.begin(), known.end());
    const bool isLatin1 = std::ranges::all_of(codePoints, [](std::uint32_t each) { return 0 < each && each <= 0xFF; });
    std::string bytes(known.size(), '\0');
    std::ranges::transform(known, bytes.begin(), [](char32_t each) { return static_cast<char>(each); });

    io.holds(text.characters);
    if (io.fieldIf(isLatin1, "text", bytes)) {
        const ByteView unsignedBytes = asBytes(bytes);
        codePoints.assign(unsignedBytes.begin(), unsignedBytes.end());
    } else if (!io.numbers("text", {countOf(codePoints.size())}, codePoints)) {
        return;
    }
    if (io.isReading()) setCodePoints(text, std::u32string(codePoints.begin(), codePoints.end()));
}

void textBaseFields(Fields& io, TextBase& text, Vec4f& color) {
    drawableFields(io, text);
    io.field("color", color);
    if (std::string font = text.fontFileName.value_or(""); io.fieldIf(!font.empty(), "font", word(font)))
        io.set(text.fontFileName, font);
    if (text.fontFileName == "") io.holds(text.fontFileName);
    io.oldField("fontSize", text.fontResolution);
    io.field("fontResolution", text.fontResolution);
    io.line("characterSize", {text.characterSize.height, text.characterSize.aspectRatio});
    io.field("characterSizeMode", named(text.characterSizeMode, textSizeModes));
    if (bool isCapped = false; io.oldField("autoScaleToLimitScreenSizeToFontResolution", isCapped) && isCapped)
        text.characterSizeMode = TextBase::SizeMode::Screen;
    io.fieldIf(text.maximumWidth != 0, "maximumWidth", text.maximumWidth);
    io.fieldIf(text.maximumHeight != 0, "maximumHeight", text.maximumHeight);
    io.fieldIf(text.lineSpacing != 0, "lineSpacing", text.lineSpacing);
    io.field("alignment", named(text.alignment, textAlignments));
    const bool hasPlane = text.axisAlignment != TextBase::AxisAlignment::UserDefinedRotation;
    if (io.fieldIf(hasPlane, "axisAlignment", named(text.axisAlignment, textPlanes)))
        io.derive(text, {"Rotation", "AutoRotateToScreen"});
    io.holds(text.axisAlignment);
    io.field("rotation", single(text.rotation));
    io.fieldIf(text.autoRotateToScreen, "autoRotateToScreen", text.autoRotateToScreen);
    io.field("layout",
             named(text.layout, sequence(TextBase::Layout::LeftToRight, "LEFT_TO_RIGHT", "RIGHT_TO_LEFT", "VERTICAL")));
    io.field("position", text.position);
    io.field("drawMode", text.drawMode);
    io.field("BoundingBoxMargin", text.boundingBoxMargin);
    io.field("BoundingBoxColor", text.boundingBoxColor);
    characterFields(io, text);
}

constexpr auto backdropNames =
    sequence(Text::Backdrop::ShadowBottomRight, "DROP_SHADOW_BOTTOM_RIGHT", "DROP_SHADOW_CENTER_RIGHT",
             "DROP_SHADOW_TOP_RIGHT", "DROP_SHADOW_BOTTOM_CENTER", "DROP_SHADOW_TOP_CENTER", "DROP_SHADOW_BOTTOM_LEFT",
             "DROP_SHADOW_CENTER_LEFT", "DROP_SHADOW_TOP_LEFT", "OUTLINE", "NONE");

void flatTextFields(Fields& io, Text& text) {
    textBaseFields(io, text, text.color);
    io.field("backdropType", named(text.backdrop, backdropNames));
    io.field("backdropHorizontalOffset", text.backdropOffset.x);
    io.field("backdropVerticalOffset", text.backdropOffset.y);
    io.field("backdropColor", text.backdropColor);
    io.skip("backdropImplementation");
    io.field("colorGradientMode",
             named(text.gradientMode, sequence(Text::GradientMode::Solid, "SOLID", "PER_CHARACTER", "OVERALL")));
    io.field("colorGradientTopLeft", single(text.gradientCorners.topLeft));
    io.field("colorGradientBottomLeft", single(text.gradientCorners.bottomLeft));
    io.field("colorGradientBottomRight", single(text.gradientCorners.bottomRight));
    io.field("colorGradientTopRight", single(text.gradientCorners.topRight));
}

void solidTextFields(Fields& io, Text3D& text) {
    const float heightBefore = text.characterSize.height;
    textBaseFields(io, text, text.color);
    // The depth follows the height until it is given.
    if (io.isReading() && text.characterSize.height != heightBefore)
        text.characterDepth = text.characterSize.height * 0.1F;
    io.field("characterDepth", text.characterDepth);
    io.field("renderMode", named(text.renderMode, sequence(Text3D::RenderMode::PerFace, "PER_FACE", "PER_GLYPH")));
}

}  // namespace

Family textClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<Text, flatTextFields>("osgText::Text"),
        classOf<Text3D, solidTextFields>("osgText::Text3D"),
    };
    return classes;
}

}  // namespace osgserial::legacy
