// Flat and extruded text.

#include <osgserial/core/registry.h>
#include <osgserial/scene/text.h>
#include <osgserial/wrappers/layouts.h>
#include <osgserial/wrappers/old_style.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <variant>

#include "namespaces.h"

namespace osgserial::text {
namespace {

constexpr auto sizeModes = [] {
    using enum TextBase::SizeMode;
    return names<TextBase::SizeMode>({
        {"OBJECT_COORDS", Object},
        {"SCREEN_COORDS", Screen},
        {"OBJECT_COORDS_WITH_MAXIMUM_SCREEN_SIZE_CAPPED_BY_FONT_HEIGHT", ObjectCappedByFontHeight},
    });
}();

constexpr auto alignments = [] {
    using enum TextBase::Alignment;
    return names<TextBase::Alignment>({
        {"LEFT_TOP", LeftTop},
        {"LEFT_CENTER", LeftCenter},
        {"LEFT_BOTTOM", LeftBottom},
        {"CENTER_TOP", CenterTop},
        {"CENTER_CENTER", CenterCenter},
        {"CENTER_BOTTOM", CenterBottom},
        {"RIGHT_TOP", RightTop},
        {"RIGHT_CENTER", RightCenter},
        {"RIGHT_BOTTOM", RightBottom},
        {"LEFT_BASE_LINE", LeftBaseLine},
        {"CENTER_BASE_LINE", CenterBaseLine},
        {"RIGHT_BASE_LINE", RightBaseLine},
        {"LEFT_BOTTOM_BASE_LINE", LeftBottomBaseLine},
        {"CENTER_BOTTOM_BASE_LINE", CenterBottomBaseLine},
        {"RIGHT_BOTTOM_BASE_LINE", RightBottomBaseLine},
    });
}();

constexpr auto axisAlignments = [] {
    using enum TextBase::AxisAlignment;
    return names<TextBase::AxisAlignment>({
        {"XY_PLANE", XyPlane},
        {"REVERSED_XY_PLANE", ReversedXyPlane},
        {"XZ_PLANE", XzPlane},
        {"REVERSED_XZ_PLANE", ReversedXzPlane},
        {"YZ_PLANE", YzPlane},
        {"REVERSED_YZ_PLANE", ReversedYzPlane},
        {"SCREEN", Screen},
        {"USER_DEFINED_ROTATION", UserDefinedRotation},
    });
}();

constexpr auto directions = [] {
    using enum TextBase::Layout;
    return names<TextBase::Layout>(
        {{"LEFT_TO_RIGHT", LeftToRight}, {"RIGHT_TO_LEFT", RightToLeft}, {"VERTICAL", Vertical}});
}();

constexpr auto drawModes = names<std::uint32_t>({
    {"TEXT", TextBase::drawText},
    {"BOUND", TextBase::drawBoundingBox},
    {"FILLED", TextBase::drawFilledBoundingBox},
    {"ALIGNMENT", TextBase::drawAlignmentMark},
});

constexpr auto backdrops = [] {
    using enum Text::Backdrop;
    return names<Text::Backdrop>({
        {"DROP_SHADOW_BOTTOM_RIGHT", ShadowBottomRight},
        {"DROP_SHADOW_CENTER_RIGHT", ShadowCenterRight},
        {"DROP_SHADOW_TOP_RIGHT", ShadowTopRight},
        {"DROP_SHADOW_BOTTOM_CENTER", ShadowBottomCenter},
        {"DROP_SHADOW_TOP_CENTER", ShadowTopCenter},
        {"DROP_SHADOW_BOTTOM_LEFT", ShadowBottomLeft},
        {"DROP_SHADOW_CENTER_LEFT", ShadowCenterLeft},
        {"DROP_SHADOW_TOP_LEFT", ShadowTopLeft},
        {"OUTLINE", Outline},
        {"NONE", None},
    });
}();

// Files have no name for DelayedDepthWrites.
constexpr auto backdropImplementations = [] {
    using enum Text::BackdropImplementation;
    return names<Text::BackdropImplementation>({
        {"POLYGON_OFFSET", PolygonOffset},
        {"NO_DEPTH_BUFFER", NoDepthBuffer},
        {"DEPTH_RANGE", DepthRange},
        {"STENCIL_BUFFER", StencilBuffer},
    });
}();

constexpr auto gradientModes = [] {
    using enum Text::GradientMode;
    return names<Text::GradientMode>({{"SOLID", Solid}, {"PER_CHARACTER", PerCharacter}, {"OVERALL", Overall}});
}();

constexpr auto renderModes = [] {
    using enum Text3D::RenderMode;
    return names<Text3D::RenderMode>({{"PER_FACE", PerFace}, {"PER_GLYPH", PerGlyph}});
}();

// The narrow form has a byte for each code point from 1 to 256, so that the byte 0 stands for 256.
constexpr char32_t lastNarrowCodePoint = 256;

bool isNarrow(char32_t codePoint) { return 0 < codePoint && codePoint <= lastNarrowCodePoint; }
char toNarrow(char32_t codePoint) { return static_cast<char>(codePoint); }
char32_t fromNarrow(char byte) { return byte == 0 ? lastNarrowCodePoint : static_cast<unsigned char>(byte); }

void readCharacters(InputStream& in, Characters& characters) {
    if (in.iterator().readBool()) {
        const std::string_view bytes = in.iterator().readString();
        std::ranges::transform(bytes, characters.emplace<std::u32string>(bytes.size(), U'\0').begin(), fromNarrow);
    } else {
        eitherStyleArray(in, characters.emplace<Ref<Array>>());
    }
}

void writeCharacters(OutputStream& out, const Characters& characters) {
    const auto* codePoints = std::get_if<std::u32string>(&characters);
    if (out.flag(codePoints != nullptr && std::ranges::all_of(*codePoints, isNarrow))) {
        std::string bytes(codePoints->size(), '\0');
        std::ranges::transform(*codePoints, bytes.begin(), toNarrow);
        out.items(bytes);
    } else if (codePoints != nullptr) {
        const auto array = make<UIntArray>();
        array->elements.assign(codePoints->begin(), codePoints->end());
        eitherStyleArray(out, array);
    } else {
        eitherStyleArray(out, std::get<Ref<Array>>(characters));
    }
    out.line();
}

constexpr layouts::TwoWay<readCharacters, writeCharacters> narrowOrWide{};

constexpr auto heightAndAspect = [](auto& io, auto& size) { io.line(size.height, size.aspectRatio); };

constexpr auto cornerColors = [](auto& io, auto& corners) {
    io.block([&] {
        io.line("TopLeft", corners.topLeft);
        io.line("BottomLeft", corners.bottomLeft);
        io.line("BottomRight", corners.bottomRight);
        io.line("TopRight", corners.topRight);
    });
};

// On reading AxisAlignment, OpenSceneGraph changes the two fields after it. Their defaults must then be spelled out.
bool presetRotates(const TextBase& text) {
    using enum TextBase::AxisAlignment;
    return text.axisAlignment != XyPlane && text.axisAlignment != Screen && text.axisAlignment != UserDefinedRotation;
}

bool presetFacesScreen(const TextBase& text) { return text.axisAlignment == TextBase::AxisAlignment::Screen; }

void deriveDepthFromHeight(Text3D& text) { text.characterDepth = 0.1F * text.characterSize.height; }

OSGSERIAL_WRAPPER(textBaseWrapper, TextBase, "osgText::TextBase",
    "osg::Object osg::Node(154+) osg::Drawable osgText::TextBase",
    OSGSERIAL_USER(Font, fontFileName, layouts::plain),
    OSGSERIAL_USER(FontSize, fontResolution, layouts::plain).always(),
    OSGSERIAL_USER(CharacterSize, characterSize, heightAndAspect).always(),
    OSGSERIAL_ENUM(CharacterSizeMode, characterSizeMode, sizeModes),
    OSGSERIAL_FLOAT(MaximumWidth, maximumWidth),
    OSGSERIAL_FLOAT(MaximumHeight, maximumHeight),
    OSGSERIAL_FLOAT(LineSpacing, lineSpacing),
    OSGSERIAL_USER(Text, characters, narrowOrWide),
    OSGSERIAL_VEC3F(Position, position),
    OSGSERIAL_ENUM(Alignment, alignment, alignments),
    OSGSERIAL_ENUM(AxisAlignment, axisAlignment, axisAlignments),
    OSGSERIAL_QUAT(Rotation, rotation).writtenIf<presetRotates>(),
    OSGSERIAL_BOOL(AutoRotateToScreen, autoRotateToScreen).writtenIf<presetFacesScreen>(),
    OSGSERIAL_ENUM(Layout, layout, directions),
    OSGSERIAL_FLAGS(DrawMode, drawMode, drawModes),
    OSGSERIAL_FLOAT(BoundingBoxMargin, boundingBoxMargin),
    OSGSERIAL_VEC4F(BoundingBoxColor, boundingBoxColor));

OSGSERIAL_WRAPPER(textWrapper, Text, "osgText::Text",
    "osg::Object osg::Node(154+) osg::Drawable osgText::TextBase osgText::Text",
    OSGSERIAL_VEC4F(Color, color),
    OSGSERIAL_ENUM(BackdropType, backdrop, backdrops),
    OSGSERIAL_ENUM(BackdropImplementation, backdropImplementation, backdropImplementations),
    OSGSERIAL_USER(BackdropOffset, backdropOffset, layouts::plain).always(),
    OSGSERIAL_VEC4F(BackdropColor, backdropColor),
    OSGSERIAL_ENUM(ColorGradientMode, gradientMode, gradientModes),
    OSGSERIAL_USER(ColorGradientCorners, gradientCorners, cornerColors).always());

OSGSERIAL_WRAPPER(fadeTextWrapper, FadeText, "osgText::FadeText",
    "osg::Object osg::Node(154+) osg::Drawable osgText::TextBase osgText::Text osgText::FadeText",
    OSGSERIAL_FLOAT(FadeSpeed, fadeSpeed));

OSGSERIAL_WRAPPER(text3DWrapper, Text3D, "osgText::Text3D",
    "osg::Object osg::Node(154+) osg::Drawable osgText::TextBase osgText::Text3D",
    OSGSERIAL_FLOAT(CharacterDepth, characterDepth).always().whenAbsent<deriveDepthFromHeight>(),
    OSGSERIAL_ENUM(RenderMode, renderMode, renderModes),
    OSGSERIAL_VEC4F(Color, color).since(68));

}  // namespace
}  // namespace osgserial::text

void osgserial::addTextWrappers(Registry& registry) {
    using namespace text;
    registry.add({textBaseWrapper, textWrapper, fadeTextWrapper, text3DWrapper});
}
