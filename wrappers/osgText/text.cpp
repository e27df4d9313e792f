// Flat and extruded text.

#include <osgserial/core/registry.h>
#include <osgserial/scene/text.h>
#include <osgserial/wrappers/layouts.h>
#include "old_style.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <variant>

#include "alignment_names.h"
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

// On reading AxisAlignment, OpenSceneGraph sets the two fields after it. Its angles have single precision.
Quat presetRotation(const TextBase& text) {
    using enum TextBase::AxisAlignment;
    switch (text.axisAlignment) {
        case ReversedXyPlane: return {0, 0.999999999999999, 0, -4.3711390001862412e-08};
        case XzPlane: return {0.70710679664085752, 0, 0, 0.70710676573223719};
        case ReversedXzPlane:
            return {-3.0908620960936135e-08, 0.70710676573223652, 0.70710679664085685, -3.0908619609877377e-08};
        case YzPlane: return {0.4999999999999995, 0.50000002185569503, 0.4999999999999995, 0.49999997814430497};
        case ReversedYzPlane:
            return {-0.50000002185569403, 0.49999995628860849, 0.49999997814430408, -0.50000004371138862};
        default: return {};
    }
}

bool presetRotates(const TextBase& text) { return presetRotation(text) != Quat{}; }
bool presetFacesScreen(const TextBase& text) { return text.axisAlignment == TextBase::AxisAlignment::Screen; }
void rotateByPreset(TextBase& text) { text.rotation = presetRotation(text); }
void faceScreenByPreset(TextBase& text) { text.autoRotateToScreen = presetFacesScreen(text); }

// On reading CharacterSize, OpenSceneGraph makes the text flat.
void flattenIfResized(Text3D& text) {
    if (text.characterSize != Text3D{}.characterSize) text.characterDepth = 0;
}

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
    OSGSERIAL_ENUM(Alignment, alignment, alignmentNames<TextBase::Alignment>),
    OSGSERIAL_ENUM(AxisAlignment, axisAlignment, axisAlignments),
    OSGSERIAL_QUAT(Rotation, rotation).writtenIf<presetRotates>().whenAbsent<rotateByPreset>(),
    OSGSERIAL_BOOL(AutoRotateToScreen, autoRotateToScreen)
        .writtenIf<presetFacesScreen>().whenAbsent<faceScreenByPreset>(),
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
    OSGSERIAL_FLOAT(CharacterDepth, characterDepth).always().whenAbsent<flattenIfResized>(),
    OSGSERIAL_ENUM(RenderMode, renderMode, renderModes),
    OSGSERIAL_VEC4F(Color, color).since(68));

}  // namespace
}  // namespace osgserial::text

void osgserial::addTextWrappers(Registry& registry) {
    using namespace text;
    registry.add({textBaseWrapper, textWrapper, fadeTextWrapper, text3DWrapper});
}
