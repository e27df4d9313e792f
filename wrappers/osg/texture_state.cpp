// The fixed-function state of a texture unit.

#include <osgserial/core/registry.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/wrappers/layouts.h>

#include "osg/families.h"

namespace osgserial {
namespace {

constexpr auto texEnvModes = names<TexEnv::Mode>({
    {"ADD", TexEnv::Mode::Add},
    {"BLEND", TexEnv::Mode::Blend},
    {"REPLACE", TexEnv::Mode::Replace},
    {"MODULATE", TexEnv::Mode::Modulate},
    {"DECAL", TexEnv::Mode::Decal},
});

constexpr auto texGenModes = names<TexGen::Mode>({
    {"EYE_LINEAR", TexGen::Mode::EyeLinear},
    {"OBJECT_LINEAR", TexGen::Mode::ObjectLinear},
    {"SPHERE_MAP", TexGen::Mode::SphereMap},
    {"NORMAL_MAP", TexGen::Mode::NormalMap},
    {"REFLECTION_MAP", TexGen::Mode::ReflectionMap},
});

OSGSERIAL_WRAPPER(texEnvWrapper, TexEnv, "osg::TexEnv", "osg::Object osg::StateAttribute osg::TexEnv",
    OSGSERIAL_ENUM(Mode, mode, texEnvModes),
    OSGSERIAL_VEC4F(Color, color));

OSGSERIAL_WRAPPER(texEnvCombineWrapper, TexEnvCombine, "osg::TexEnvCombine",
    "osg::Object osg::StateAttribute osg::TexEnvCombine",
    OSGSERIAL_GLENUM(Combine_RGB, combineRgb),
    OSGSERIAL_GLENUM(Combine_Alpha, combineAlpha),
    OSGSERIAL_GLENUM(Source0_RGB, source0Rgb),
    OSGSERIAL_GLENUM(Source1_RGB, source1Rgb),
    OSGSERIAL_GLENUM(Source2_RGB, source2Rgb),
    OSGSERIAL_GLENUM(Source0_Alpha, source0Alpha),
    OSGSERIAL_GLENUM(Source1_Alpha, source1Alpha),
    OSGSERIAL_GLENUM(Source2_Alpha, source2Alpha),
    OSGSERIAL_GLENUM(Operand0_RGB, operand0Rgb),
    OSGSERIAL_GLENUM(Operand1_RGB, operand1Rgb),
    OSGSERIAL_GLENUM(Operand2_RGB, operand2Rgb),
    OSGSERIAL_GLENUM(Operand0_Alpha, operand0Alpha),
    OSGSERIAL_GLENUM(Operand1_Alpha, operand1Alpha),
    OSGSERIAL_GLENUM(Operand2_Alpha, operand2Alpha),
    OSGSERIAL_FLOAT(Scale_RGB, scaleRgb),
    OSGSERIAL_FLOAT(Scale_Alpha, scaleAlpha),
    OSGSERIAL_VEC4F(ConstantColor, constantColor));

OSGSERIAL_WRAPPER(texEnvFilterWrapper, TexEnvFilter, "osg::TexEnvFilter",
    "osg::Object osg::StateAttribute osg::TexEnvFilter",
    OSGSERIAL_FLOAT(LodBias, lodBias));

OSGSERIAL_WRAPPER(texGenWrapper, TexGen, "osg::TexGen", "osg::Object osg::StateAttribute osg::TexGen",
    OSGSERIAL_ENUM(Mode, mode, texGenModes),
    OSGSERIAL_USER(PlaneS, planeS, layouts::plain).always(),
    OSGSERIAL_USER(PlaneT, planeT, layouts::plain).always(),
    OSGSERIAL_USER(PlaneR, planeR, layouts::plain).always(),
    OSGSERIAL_USER(PlaneQ, planeQ, layouts::plain).always());

OSGSERIAL_WRAPPER(texMatWrapper, TexMat, "osg::TexMat", "osg::Object osg::StateAttribute osg::TexMat",
    OSGSERIAL_MATRIX(Matrix, matrix),
    OSGSERIAL_BOOL(ScaleByTextureRectangleSize, scaleByTextureRectangleSize));

}  // namespace

void addTextureStateWrappers(Registry& registry) {
    registry.add({texEnvWrapper, texEnvCombineWrapper, texEnvFilterWrapper, texGenWrapper, texMatWrapper});
}

}  // namespace osgserial
