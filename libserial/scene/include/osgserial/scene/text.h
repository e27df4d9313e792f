#pragma once

#include <osgserial/scene/array.h>
#include <osgserial/scene/drawable.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::text {

/// Unicode code points: by themselves, or in the UIntArray that a file had for them. See codePointsOf().
using Characters = std::variant<std::u32string, Ref<Array>>;

/// A piece of text, and how it is laid out.
struct TextBase : Drawable {
    struct CharacterSize {
        float height = 32;
        float aspectRatio = 1;  ///< Height divided by width.
        bool operator==(const CharacterSize&) const = default;
    };

    /// The unit of the character height.
    enum class SizeMode {
        Object = 0,
        Screen = 1,                    ///< Pixels.
        ObjectCappedByFontHeight = 2,  ///< As Object, but never more pixels than the font's resolution.
    };

    /// The point of the text that lies at its position. BaseLine is the first line's; BottomBaseLine is the last's.
    enum class Alignment {
        LeftTop = 0,
        LeftCenter = 1,
        LeftBottom = 2,
        CenterTop = 3,
        CenterCenter = 4,
        CenterBottom = 5,
        RightTop = 6,
        RightCenter = 7,
        RightBottom = 8,
        LeftBaseLine = 9,
        CenterBaseLine = 10,
        RightBaseLine = 11,
        LeftBottomBaseLine = 12,
        CenterBottomBaseLine = 13,
        RightBottomBaseLine = 14,
    };

    enum class AxisAlignment {
        XyPlane = 0,
        ReversedXyPlane = 1,
        XzPlane = 2,
        ReversedXzPlane = 3,
        YzPlane = 4,
        ReversedYzPlane = 5,
        Screen = 6,
        UserDefinedRotation = 7,
    };

    enum class Layout { LeftToRight = 0, RightToLeft = 1, Vertical = 2 };

    // The bits of drawMode.
    static constexpr std::uint32_t drawText = 1;
    static constexpr std::uint32_t drawBoundingBox = 2;
    static constexpr std::uint32_t drawFilledBoundingBox = 4;
    static constexpr std::uint32_t drawAlignmentMark = 8;

    TextBase() {
        supportsDisplayList = false;
        useDisplayList = false;
        useVertexBufferObjects = true;
    }

    std::optional<std::string> fontFileName;  ///< Empty for the built-in font, which also serves when there is none.
    Vec2ui fontResolution{32, 32};            ///< The width and height of a glyph's picture, in pixels.
    CharacterSize characterSize;
    SizeMode characterSizeMode = SizeMode::Object;
    float maximumWidth = 0;   ///< Longer lines wrap; 0 is no limit.
    float maximumHeight = 0;  ///< 0 is no limit.
    float lineSpacing = 0;    ///< The gap between lines, in character heights.
    Characters characters;
    Vec3f position;
    Alignment alignment = Alignment::LeftBaseLine;
    AxisAlignment axisAlignment = AxisAlignment::XyPlane;  ///< Only names the preset that gave the next two.
    Quat rotation;
    bool autoRotateToScreen = false;
    Layout layout = Layout::LeftToRight;
    std::uint32_t drawMode = drawText;
    float boundingBoxMargin = 0;
    Vec4f boundingBoxColor{0, 0, 0, 0.5F};
};

/// Flat text, drawn with textured quads.
struct Text : TextBase {
    /// A second copy behind the text that makes it easier to read.
    enum class Backdrop {
        ShadowBottomRight = 0,
        ShadowCenterRight = 1,
        ShadowTopRight = 2,
        ShadowBottomCenter = 3,
        ShadowTopCenter = 4,
        ShadowBottomLeft = 5,
        ShadowCenterLeft = 6,
        ShadowTopLeft = 7,
        Outline = 8,
        None = 9,
    };

    /// How the backdrop is kept behind the text. OpenSceneGraph 3.6 ignores it.
    enum class BackdropImplementation {
        PolygonOffset = 0,
        NoDepthBuffer = 1,
        DepthRange = 2,
        StencilBuffer = 3,
        DelayedDepthWrites = 4,
    };

    /// Solid uses `color`. The others stretch the gradient over each character, or over the whole text.
    enum class GradientMode { Solid = 0, PerCharacter = 1, Overall = 2 };

    struct GradientCorners {
        Vec4d topLeft{1, 0, 0, 1};
        Vec4d bottomLeft{0, 1, 0, 1};
        Vec4d bottomRight{0, 0, 1, 1};
        Vec4d topRight{1, 1, 1, 1};
        bool operator==(const GradientCorners&) const = default;
    };

    Vec4f color{1, 1, 1, 1};
    Backdrop backdrop = Backdrop::None;
    BackdropImplementation backdropImplementation = BackdropImplementation::DelayedDepthWrites;
    Vec2f backdropOffset{0.07F, 0.07F};  ///< As a share of a character's size.
    Vec4f backdropColor{0, 0, 0, 1};
    GradientMode gradientMode = GradientMode::Solid;
    GradientCorners gradientCorners;
};

/// Text that fades out while a nearer FadeText covers it.
struct FadeText : Text {
    FadeText() { dataVariance = DataVariance::Dynamic; }

    float fadeSpeed = 0.01F;  ///< The change of alpha in a frame.
};

/// Solid text, extruded from the outlines of its glyphs.
struct Text3D : TextBase {
    enum class RenderMode { PerFace = 0, PerGlyph = 1 };

    float characterDepth = 3.2F;  ///< In the unit of the character height.
    RenderMode renderMode = RenderMode::PerGlyph;
    Vec4f color{1, 1, 1, 1};
};

/// What the text says. An array of another type than UIntArray says nothing.
inline std::u32string codePointsOf(const TextBase& text) {
    if (const auto* codePoints = std::get_if<std::u32string>(&text.characters)) return *codePoints;
    const auto array = as<UIntArray>(std::get<Ref<Array>>(text.characters));
    return array ? std::u32string(array->elements.begin(), array->elements.end()) : std::u32string();
}

/// Replaces what the text says. Anything beyond Latin-1 goes in an array, the one form that OpenSceneGraph reads it in.
inline void setCodePoints(TextBase& text, std::u32string_view codePoints) {
    const auto isLatin1 = [](char32_t codePoint) { return 0 < codePoint && codePoint <= 0xFF; };
    if (std::all_of(codePoints.begin(), codePoints.end(), isLatin1)) {
        text.characters = std::u32string(codePoints);
    } else {
        const auto array = make<UIntArray>();
        array->elements.assign(codePoints.begin(), codePoints.end());
        text.characters = array;
    }
}

}  // namespace osgserial::text
#pragma GCC visibility pop
