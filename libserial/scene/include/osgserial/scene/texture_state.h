#pragma once

// The fixed-function state of a texture unit: where its coordinates come from, and what its colour does.

#include <osgserial/core/math.h>
#include <osgserial/scene/state_set.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// How the texture's colour is merged with the fragment's.
struct TexEnv : StateAttribute {
    enum class Mode { Add = 0x0104, Blend = 0x0BE2, Replace = 0x1E01, Modulate = 0x2100, Decal = 0x2101 };

    Mode mode = Mode::Modulate;
    Vec4f color;  ///< What Mode::Blend mixes in.
};

/// A TexEnv with a function of up to three arguments. A source picks a colour, and an operand picks a part of it.
struct TexEnvCombine : StateAttribute {
    GlEnum combineRgb = GlEnum::Modulate;
    GlEnum combineAlpha = GlEnum::Modulate;
    GlEnum source0Rgb = GlEnum::Texture;
    GlEnum source1Rgb = GlEnum::Previous;
    GlEnum source2Rgb = GlEnum::Constant;
    GlEnum source0Alpha = GlEnum::Texture;
    GlEnum source1Alpha = GlEnum::Previous;
    GlEnum source2Alpha = GlEnum::Constant;
    GlEnum operand0Rgb = GlEnum::SrcColor;
    GlEnum operand1Rgb = GlEnum::SrcColor;
    GlEnum operand2Rgb = GlEnum::SrcAlpha;
    GlEnum operand0Alpha = GlEnum::SrcAlpha;
    GlEnum operand1Alpha = GlEnum::SrcAlpha;
    GlEnum operand2Alpha = GlEnum::SrcAlpha;
    float scaleRgb = 1;
    float scaleAlpha = 1;
    Vec4f constantColor;
};

/// Shifts the choice of mipmap level for a texture unit.
struct TexEnvFilter : StateAttribute {
    float lodBias = 0;
};

/// Computes the texture coordinates whose modes (GL_TEXTURE_GEN_S and so on) are on.
struct TexGen : StateAttribute {
    enum class Mode {
        EyeLinear = 0x2400,
        ObjectLinear = 0x2401,
        SphereMap = 0x2402,
        NormalMap = 0x8511,
        ReflectionMap = 0x8512,
    };

    Mode mode = Mode::ObjectLinear;

    // In the linear modes, a coordinate is its plane's equation at the vertex.
    Plane planeS{1, 0, 0, 0};
    Plane planeT{0, 1, 0, 0};
    Plane planeR{0, 0, 1, 0};
    Plane planeQ{0, 0, 0, 1};
};

/// Transforms texture coordinates.
struct TexMat : StateAttribute {
    Matrix matrix;
    bool scaleByTextureRectangleSize = false;  ///< Makes 0..1 span the unit's TextureRectangle.
};

}  // namespace osgserial
#pragma GCC visibility pop
