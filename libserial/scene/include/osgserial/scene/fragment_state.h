#pragma once

// The state that decides whether a fragment reaches the framebuffer, and how it is merged with what is there.

#include <osgserial/core/math.h>
#include <osgserial/scene/state_set.h>

#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial {

/// Keeps the fragments whose alpha passes a comparison.
struct AlphaFunc : StateAttribute {
    CompareFunction function = CompareFunction::Always;
    float referenceValue = 1;
};

/// The colour that the constant factors of a BlendFunc refer to.
struct BlendColor : StateAttribute {
    Vec4f constantColor{1, 1, 1, 1};
};

/// How the weighted fragment and the weighted framebuffer are combined.
struct BlendEquation : StateAttribute {
    enum class Equation {
        LogicOp = 0x0BF1,
        Add = 0x8006,
        RgbaMin = 0x8007,
        RgbaMax = 0x8008,
        Subtract = 0x800A,
        ReverseSubtract = 0x800B,
        AlphaMin = 0x8320,
        AlphaMax = 0x8321,
    };

    Equation equationRgb = Equation::Add;
    Equation equationAlpha = Equation::Add;
};

/// A BlendEquation for one draw buffer.
struct BlendEquationi : BlendEquation {
    std::uint32_t drawBuffer = 0;
};

/// The weights of the fragment (the source) and of the framebuffer (the destination).
struct BlendFunc : StateAttribute {
    GlEnum sourceRgb = GlEnum::SrcAlpha;
    GlEnum sourceAlpha = GlEnum::SrcAlpha;
    GlEnum destinationRgb = GlEnum::OneMinusSrcAlpha;
    GlEnum destinationAlpha = GlEnum::OneMinusSrcAlpha;
};

/// A BlendFunc for one draw buffer.
struct BlendFunci : BlendFunc {
    std::uint32_t drawBuffer = 0;
};

/// Which colour channels are written.
struct ColorMask : StateAttribute {
    bool red = true;
    bool green = true;
    bool blue = true;
    bool alpha = true;
};

/// A ColorMask for one draw buffer.
struct ColorMaski : ColorMask {
    std::uint32_t drawBuffer = 0;
};

/// The depth test, and the range that depths are mapped to.
struct Depth : StateAttribute {
    CompareFunction function = CompareFunction::Less;
    double zNear = 0;
    double zFar = 1;
    bool writeMask = true;  ///< A fragment that passes stores its depth.
};

/// What becomes of a value in the stencil buffer.
enum class StencilOperation {
    Zero = 0,
    Invert = 0x150A,
    Keep = 0x1E00,
    Replace = 0x1E01,
    Increment = 0x1E02,
    Decrement = 0x1E03,
    IncrementWrap = 0x8507,
    DecrementWrap = 0x8508,
};

/// The stencil test, and what each outcome does to the stencil buffer.
struct Stencil : StateAttribute {
    CompareFunction function = CompareFunction::Always;
    std::int32_t referenceValue = 0;
    std::uint32_t functionMask = 0xFFFFFFFF;  ///< The bits that are compared.
    StencilOperation onStencilFail = StencilOperation::Keep;
    StencilOperation onDepthFail = StencilOperation::Keep;
    StencilOperation onDepthPass = StencilOperation::Keep;
    std::uint32_t writeMask = 0xFFFFFFFF;
};

/// The settings of Stencil, for each side of a polygon.
struct StencilTwoSided : StateAttribute {
    template <class T>
    struct Sides {
        T front{};
        T back{};
        bool operator==(const Sides&) const = default;
    };

    Sides<CompareFunction> function{CompareFunction::Always, CompareFunction::Always};
    Sides<std::int32_t> referenceValue{0, 0};
    Sides<std::uint32_t> functionMask{0xFFFFFFFF, 0xFFFFFFFF};
    Sides<StencilOperation> onStencilFail{StencilOperation::Keep, StencilOperation::Keep};
    Sides<StencilOperation> onDepthFail{StencilOperation::Keep, StencilOperation::Keep};
    Sides<StencilOperation> onDepthPass{StencilOperation::Keep, StencilOperation::Keep};
    Sides<std::uint32_t> writeMask{0xFFFFFFFF, 0xFFFFFFFF};
};

/// Merges a fragment with the framebuffer bit by bit, in place of blending.
struct LogicOp : StateAttribute {
    enum class Opcode {
        Clear = 0x1500,
        And = 0x1501,
        AndReverse = 0x1502,
        Copy = 0x1503,
        AndInverted = 0x1504,
        NoOp = 0x1505,
        Xor = 0x1506,
        Or = 0x1507,
        Nor = 0x1508,
        Equivalent = 0x1509,
        Invert = 0x150A,
        OrReverse = 0x150B,
        CopyInverted = 0x150C,
        OrInverted = 0x150D,
        Nand = 0x150E,
        Set = 0x150F,
    };

    Opcode opcode = Opcode::Copy;
};

}  // namespace osgserial
#pragma GCC visibility pop
