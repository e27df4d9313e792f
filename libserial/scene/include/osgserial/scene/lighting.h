#pragma once

// The state that decides a surface's colour in the fixed-function pipeline.

#include <osgserial/core/math.h>
#include <osgserial/scene/state_set.h>

#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial {

/// A directional, point or spot light.
struct Light : StateAttribute {
    std::int32_t number = 0;  ///< It shines where the mode GL_LIGHT0 + number is on.
    Vec4f ambient{0.05F, 0.05F, 0.05F, 1};
    Vec4f diffuse{0.8F, 0.8F, 0.8F, 1};
    Vec4f specular{0.05F, 0.05F, 0.05F, 1};
    Vec4f position{0, 0, 1, 0};  ///< With w = 0, the direction towards an infinitely distant light.
    Vec3f direction{0, 0, -1};   ///< The axis of a spot light's cone.
    float constantAttenuation = 1;
    float linearAttenuation = 0;
    float quadraticAttenuation = 0;
    float spotExponent = 0;
    float spotCutoff = 180;  ///< Degrees from the axis to the edge of the cone; 180 shines all round.
};

/// The lighting settings that belong to no one light.
struct LightModel : StateAttribute {
    /// Whether highlights are added after texturing, or textured with the rest.
    enum class ColorControl { SeparateSpecularColor = 0, SingleColor = 1 };

    Vec4f ambientIntensity{0.2F, 0.2F, 0.2F, 1};
    ColorControl colorControl = ColorControl::SingleColor;
    bool localViewer = false;  ///< Highlights follow the eye's position, not only its direction.
    bool twoSided = false;     ///< Back faces are lit with their own material and reversed normals.
};

/// How a surface reflects and gives off light.
struct Material : StateAttribute {
    /// Which of the material's colours the vertex colour replaces.
    enum class ColorMode {
        Ambient = 0x1200,
        Diffuse = 0x1201,
        Specular = 0x1202,
        Emission = 0x1600,
        AmbientAndDiffuse = 0x1602,
        Off = 0x1603,
    };

    ColorMode colorMode = ColorMode::Off;
    PerFace<Vec4f> ambient{{0.2F, 0.2F, 0.2F, 1}, {0.2F, 0.2F, 0.2F, 1}};
    PerFace<Vec4f> diffuse{{0.8F, 0.8F, 0.8F, 1}, {0.8F, 0.8F, 0.8F, 1}};  ///< Its alpha is the surface's.
    PerFace<Vec4f> specular{{0, 0, 0, 1}, {0, 0, 0, 1}};
    PerFace<Vec4f> emission{{0, 0, 0, 1}, {0, 0, 0, 1}};
    PerFace<float> shininess;  ///< The specular exponent. OpenGL takes 0 to 128.
};

/// Whether colour is interpolated across a primitive.
struct ShadeModel : StateAttribute {
    enum class Mode { Flat = 0x1D00, Smooth = 0x1D01 };

    Mode mode = Mode::Smooth;
};

/// Fades what is distant into one colour.
struct Fog : StateAttribute {
    /// Linear fog uses `start` and `end`; the others use `density`.
    enum class Mode { Exponential = 0x0800, ExponentialSquared = 0x0801, Linear = 0x2601 };

    Mode mode = Mode::Exponential;
    float start = 0;
    float end = 1;
    float density = 1;
    Vec4f color;
    GlEnum coordinateSource = GlEnum::FragmentDepth;  ///< Or FogCoordinate, for a distance given with each vertex.
    bool useRadialFog = false;                        ///< Distance is from the eye, not from the eye's plane.
};

/// Where colours are clamped to 0..1. Each member is One (always), Zero (never) or FixedOnly (in fixed-point buffers).
struct ClampColor : StateAttribute {
    GlEnum vertexColor = GlEnum::FixedOnly;
    GlEnum fragmentColor = GlEnum::FixedOnly;
    GlEnum readColor = GlEnum::FixedOnly;
};

/// Transforms colours during pixel transfers.
struct ColorMatrix : StateAttribute {
    Matrix matrix;
};

}  // namespace osgserial
#pragma GCC visibility pop
