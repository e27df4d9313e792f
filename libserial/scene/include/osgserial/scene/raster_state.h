#pragma once

// The state that decides how vertices become primitives, and which pixels those cover.

#include <osgserial/core/math.h>
#include <osgserial/scene/state_set.h>

#include <array>
#include <cstddef>
#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial {

/// A rectangle of pixels, given by its lower left corner and its size.
template <class T>
struct WindowArea {
    T x{}, y{}, width{}, height{};
    bool operator==(const WindowArea&) const = default;
};

enum class OriginCorner { LowerLeft = 0x8CA1, UpperLeft = 0x8CA2 };

/// The part of the window that the view is mapped to.
struct Viewport : StateAttribute {
    WindowArea<double> area{0, 0, 800, 600};
};

/// The part of the window outside which nothing is drawn.
struct Scissor : StateAttribute {
    WindowArea<std::int32_t> area{0, 0, 800, 600};
};

/// Cuts away one side of a plane.
struct ClipPlane : StateAttribute {
    Vec4d equation;            ///< A point p stays if equation . (p, 1) is not negative.
    std::uint32_t number = 0;  ///< It cuts where the mode GL_CLIP_PLANE0 + number is on.
};

/// The conventions of clip space.
struct ClipControl : StateAttribute {
    enum class DepthMode { NegativeOneToOne = 0x935E, ZeroToOne = 0x935F };

    OriginCorner origin = OriginCorner::LowerLeft;
    DepthMode depthMode = DepthMode::NegativeOneToOne;
};

/// Which polygons the mode GL_CULL_FACE discards.
struct CullFace : StateAttribute {
    enum class Mode { Front = 0x0404, Back = 0x0405, FrontAndBack = 0x0408 };

    Mode mode = Mode::Back;
};

/// The winding of a polygon that faces the viewer.
struct FrontFace : StateAttribute {
    enum class Mode { Clockwise = 0x0900, CounterClockwise = 0x0901 };

    Mode mode = Mode::CounterClockwise;
};

/// Whether polygons are drawn as corners, as outlines or filled.
struct PolygonMode : StateAttribute {
    enum class Mode { Point = 0x1B00, Line = 0x1B01, Fill = 0x1B02 };

    PerFace<Mode> mode{Mode::Fill, Mode::Fill};
};

/// Shifts the depth of polygons, so that coplanar ones do not fight.
struct PolygonOffset : StateAttribute {
    float factor = 0;  ///< Times the polygon's depth slope.
    float units = 0;   ///< Times the smallest step of the depth buffer.
};

/// Fills polygons through a repeating pattern of 32 by 32 pixels.
struct PolygonStipple : StateAttribute {
    using Mask = std::array<std::uint8_t, 128>;
    static constexpr std::size_t bytesPerRow = 4;

    PolygonStipple() {
        for (std::size_t i = 0; i < mask.size(); ++i) mask[i] = i / bytesPerRow % 2 == 0 ? 0x44 : 0x99;
    }

    Mask mask{};  ///< A bit to a pixel, bottom row first.
};

struct LineWidth : StateAttribute {
    float width = 1;  ///< Pixels.
};

/// Draws lines dashed or dotted.
struct LineStipple : StateAttribute {
    std::int32_t factor = 1;         ///< Pixels to each bit of the pattern.
    std::uint16_t pattern = 0xFFFF;  ///< Lowest bit first.
};

/// The size of points, in pixels.
struct Point : StateAttribute {
    float size = 1;
    float fadeThresholdSize = 1;         ///< Below this, a multisampled point fades instead of shrinking.
    Vec3f distanceAttenuation{1, 0, 0};  ///< The constant, linear and quadratic terms.
    float minimumSize = 0;
    float maximumSize = 100;
};

/// Stretches a texture over each point.
struct PointSprite : StateAttribute {
    OriginCorner coordinateOrigin = OriginCorner::UpperLeft;
};

/// Limits a fragment to a share of a pixel's samples.
struct Multisample : StateAttribute {
    enum class FilterHint { DontCare = 0x1100, Fastest = 0x1101, Nicest = 0x1102 };

    float coverage = 1;
    bool invert = false;  ///< Covers the other samples instead.
    FilterHint filterHint = FilterHint::DontCare;
};

/// Which of a pixel's samples a fragment may cover.
struct SampleMaski : StateAttribute {
    std::array<std::uint32_t, 2> masks{0xFFFFFFFF, 0xFFFFFFFF};  ///< Samples 0 to 31, then 32 to 63.
};

/// Tells the driver to prefer speed or quality in one matter.
struct Hint : StateAttribute {
    GlEnum target = GlEnum::Zero;
    GlEnum mode = GlEnum::DontCare;
};

/// The size of a patch, and how finely it is tessellated when there is no control shader.
struct PatchParameter : StateAttribute {
    std::int32_t vertexCount = 3;
    Vec2f defaultInnerLevel{1, 1};
    Vec4f defaultOuterLevel{1, 1, 1, 1};
};

/// The vertex index that ends one strip or fan and starts the next.
struct PrimitiveRestartIndex : StateAttribute {
    std::uint32_t restartIndex = 0;
};

/// Makes a vertex attribute advance by instance.
struct VertexAttribDivisor : StateAttribute {
    std::uint32_t index = 0;    ///< Of the attribute.
    std::uint32_t divisor = 0;  ///< Instances to each element; 0 advances by vertex.
};

}  // namespace osgserial
#pragma GCC visibility pop
