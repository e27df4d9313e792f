// Lights, materials, fog and the other state that decides a surface's colour.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/lighting.h>

#include "osg/families.h"

namespace osgserial {
namespace {

constexpr auto colorControls = names<LightModel::ColorControl>({
    {"SEPARATE_SPECULAR_COLOR", LightModel::ColorControl::SeparateSpecularColor},
    {"SINGLE_COLOR", LightModel::ColorControl::SingleColor},
});

constexpr auto colorModes = names<Material::ColorMode>({
    {"AMBIENT", Material::ColorMode::Ambient},
    {"DIFFUSE", Material::ColorMode::Diffuse},
    {"SPECULAR", Material::ColorMode::Specular},
    {"EMISSION", Material::ColorMode::Emission},
    {"AMBIENT_AND_DIFFUSE", Material::ColorMode::AmbientAndDiffuse},
    {"OFF", Material::ColorMode::Off},
});

constexpr auto shadeModes = names<ShadeModel::Mode>({
    {"FLAT", ShadeModel::Mode::Flat},
    {"SMOOTH", ShadeModel::Mode::Smooth},
});

constexpr auto fogModes = names<Fog::Mode>({
    {"EXP", Fog::Mode::Exponential},
    {"EXP2", Fog::Mode::ExponentialSquared},
    {"LINEAR", Fog::Mode::Linear},
});

constexpr auto perFace = [](auto& io, auto& value) {
    io.line(value.frontAndBack, "Front", value.front, "Back", value.back);
};

OSGSERIAL_WRAPPER(lightWrapper, Light, "osg::Light", "osg::Object osg::StateAttribute osg::Light",
    OSGSERIAL_INT(LightNum, number),
    OSGSERIAL_VEC4F(Ambient, ambient),
    OSGSERIAL_VEC4F(Diffuse, diffuse),
    OSGSERIAL_VEC4F(Specular, specular),
    OSGSERIAL_VEC4F(Position, position),
    OSGSERIAL_VEC3F(Direction, direction),
    OSGSERIAL_FLOAT(ConstantAttenuation, constantAttenuation),
    OSGSERIAL_FLOAT(LinearAttenuation, linearAttenuation),
    OSGSERIAL_FLOAT(QuadraticAttenuation, quadraticAttenuation),
    OSGSERIAL_FLOAT(SpotExponent, spotExponent),
    OSGSERIAL_FLOAT(SpotCutoff, spotCutoff));

OSGSERIAL_WRAPPER(lightModelWrapper, LightModel, "osg::LightModel", "osg::Object osg::StateAttribute osg::LightModel",
    OSGSERIAL_VEC4F(AmbientIntensity, ambientIntensity),
    OSGSERIAL_ENUM(ColorControl, colorControl, colorControls),
    OSGSERIAL_BOOL(LocalViewer, localViewer),
    OSGSERIAL_BOOL(TwoSided, twoSided));

OSGSERIAL_WRAPPER(materialWrapper, Material, "osg::Material", "osg::Object osg::StateAttribute osg::Material",
    OSGSERIAL_ENUM(ColorMode, colorMode, colorModes),
    OSGSERIAL_USER(Ambient, ambient, perFace).always(),
    OSGSERIAL_USER(Diffuse, diffuse, perFace).always(),
    OSGSERIAL_USER(Specular, specular, perFace).always(),
    OSGSERIAL_USER(Emission, emission, perFace).always(),
    OSGSERIAL_USER(Shininess, shininess, perFace).always());

OSGSERIAL_WRAPPER(shadeModelWrapper, ShadeModel, "osg::ShadeModel", "osg::Object osg::StateAttribute osg::ShadeModel",
    OSGSERIAL_ENUM(Mode, mode, shadeModes));

OSGSERIAL_WRAPPER(fogWrapper, Fog, "osg::Fog", "osg::Object osg::StateAttribute osg::Fog",
    OSGSERIAL_ENUM(Mode, mode, fogModes),
    OSGSERIAL_FLOAT(Start, start),
    OSGSERIAL_FLOAT(End, end),
    OSGSERIAL_FLOAT(Density, density),
    OSGSERIAL_VEC4F(Color, color),
    OSGSERIAL_GLENUM(FogCoordinateSource, coordinateSource),
    OSGSERIAL_BOOL(UseRadialFog, useRadialFog));

OSGSERIAL_WRAPPER(clampColorWrapper, ClampColor, "osg::ClampColor", "osg::Object osg::StateAttribute osg::ClampColor",
    OSGSERIAL_GLENUM(ClampVertexColor, vertexColor),
    OSGSERIAL_GLENUM(ClampFragmentColor, fragmentColor),
    OSGSERIAL_GLENUM(ClampReadColor, readColor));

OSGSERIAL_WRAPPER(colorMatrixWrapper, ColorMatrix, "osg::ColorMatrix",
    "osg::Object osg::StateAttribute osg::ColorMatrix",
    OSGSERIAL_MATRIX(Matrix, matrix));

}  // namespace

void addLightingWrappers(Registry& registry) {
    registry.add({lightWrapper, lightModelWrapper, materialWrapper, shadeModelWrapper, fogWrapper, clampColorWrapper,
                  colorMatrixWrapper});
}

}  // namespace osgserial
