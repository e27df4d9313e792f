#pragma once

// The OpenGL calls for each attribute that needs nothing but its own values.

#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/texture_state.h>

#include <algorithm>

#include "drawing/opengl.h"

namespace osgserial::gl {

inline void applyValues(const AlphaFunc& test) { glAlphaFunc(glEnum(test.function), test.referenceValue); }

inline void applyValues(const BlendColor& blend) {
    const auto& [red, green, blue, alpha] = blend.constantColor;
    glBlendColor(red, green, blue, alpha);
}

inline void applyValues(const BlendEquation& blend) {
    glBlendEquationSeparate(glEnum(blend.equationRgb), glEnum(blend.equationAlpha));
}

inline void applyValues(const BlendFunc& blend) {
    glBlendFuncSeparate(glEnum(blend.sourceRgb), glEnum(blend.destinationRgb), glEnum(blend.sourceAlpha),
                        glEnum(blend.destinationAlpha));
}

inline void applyValues(const ColorMask& mask) { glColorMask(mask.red, mask.green, mask.blue, mask.alpha); }

inline void applyValues(const Depth& depth) {
    glDepthFunc(glEnum(depth.function));
    glDepthMask(depth.writeMask);
    glDepthRange(depth.zNear, depth.zFar);
}

inline void applyValues(const Stencil& test) {
    glStencilFunc(glEnum(test.function), test.referenceValue, test.functionMask);
    glStencilOp(glEnum(test.onStencilFail), glEnum(test.onDepthFail), glEnum(test.onDepthPass));
    glStencilMask(test.writeMask);
}

inline void applyValues(const StencilTwoSided& test) {
    for (const GLenum face : {glEnum(GL_FRONT), glEnum(GL_BACK)}) {
        const auto of = [face](const auto& sides) { return face == GL_FRONT ? sides.front : sides.back; };
        glStencilFuncSeparate(face, glEnum(of(test.function)), of(test.referenceValue), of(test.functionMask));
        glStencilOpSeparate(face, glEnum(of(test.onStencilFail)), glEnum(of(test.onDepthFail)),
                            glEnum(of(test.onDepthPass)));
        glStencilMaskSeparate(face, of(test.writeMask));
    }
}

inline void applyValues(const LogicOp& logic) { glLogicOp(glEnum(logic.opcode)); }

inline void applyValues(const Scissor& scissor) {
    glScissor(scissor.area.x, scissor.area.y, scissor.area.width, scissor.area.height);
}

inline void applyValues(const ClipPlane& plane) {
    glClipPlane(GL_CLIP_PLANE0 + plane.number, numbersOf(plane.equation).data());
}

inline void applyValues(const CullFace& cull) { glCullFace(glEnum(cull.mode)); }
inline void applyValues(const FrontFace& front) { glFrontFace(glEnum(front.mode)); }

template <class T>
const T& backOf(const PerFace<T>& setting) {
    return setting.frontAndBack ? setting.front : setting.back;
}

inline void applyValues(const PolygonMode& polygons) {
    glPolygonMode(GL_FRONT, glEnum(polygons.mode.front));
    glPolygonMode(GL_BACK, glEnum(backOf(polygons.mode)));
}

inline void applyValues(const PolygonOffset& offset) { glPolygonOffset(offset.factor, offset.units); }
inline void applyValues(const PolygonStipple& stipple) { glPolygonStipple(stipple.mask.data()); }
inline void applyValues(const LineWidth& line) { glLineWidth(line.width); }
inline void applyValues(const LineStipple& line) { glLineStipple(line.factor, line.pattern); }

inline void applyValues(const Point& point) {
    const auto& [constant, linear, quadratic] = point.distanceAttenuation;
    glPointSize(point.size);
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, std::array{constant, linear, quadratic}.data());
    glPointParameterf(GL_POINT_FADE_THRESHOLD_SIZE, point.fadeThresholdSize);
    glPointParameterf(GL_POINT_SIZE_MIN, point.minimumSize);
    glPointParameterf(GL_POINT_SIZE_MAX, point.maximumSize);
}

inline void applyValues(const PointSprite& sprite) {
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, glInt(sprite.coordinateOrigin));
}

inline void applyValues(const Multisample& samples) { glSampleCoverage(samples.coverage, samples.invert); }
inline void applyValues(const Hint& hint) { glHint(glEnum(hint.target), glEnum(hint.mode)); }

inline void applyValues(const PatchParameter& patch) {
    if (!hasVersion(40)) return;
    glPatchParameteri(GL_PATCH_VERTICES, patch.vertexCount);
    glPatchParameterfv(GL_PATCH_DEFAULT_INNER_LEVEL,
                       std::array{patch.defaultInnerLevel.x, patch.defaultInnerLevel.y}.data());
    glPatchParameterfv(GL_PATCH_DEFAULT_OUTER_LEVEL, numbersOf(patch.defaultOuterLevel).data());
}

inline void applyValues(const PrimitiveRestartIndex& restart) {
    if (hasVersion(31)) glPrimitiveRestartIndex(restart.restartIndex);
}

/// The positions are checked by vertex, so they may not advance by instance.
inline void applyValues(const VertexAttribDivisor& divisor) {
    if (divisor.index > 0 && hasVersion(33)) glVertexAttribDivisor(divisor.index, divisor.divisor);
}

inline void applyValues(const Light& light) {
    const GLenum name = GL_LIGHT0 + glEnum(light.number);
    glLightfv(name, GL_AMBIENT, numbersOf(light.ambient).data());
    glLightfv(name, GL_DIFFUSE, numbersOf(light.diffuse).data());
    glLightfv(name, GL_SPECULAR, numbersOf(light.specular).data());
    glLightfv(name, GL_POSITION, numbersOf(light.position).data());
    glLightfv(name, GL_SPOT_DIRECTION, std::array{light.direction.x, light.direction.y, light.direction.z}.data());
    glLightf(name, GL_SPOT_EXPONENT, light.spotExponent);
    glLightf(name, GL_SPOT_CUTOFF, light.spotCutoff);
    glLightf(name, GL_CONSTANT_ATTENUATION, light.constantAttenuation);
    glLightf(name, GL_LINEAR_ATTENUATION, light.linearAttenuation);
    glLightf(name, GL_QUADRATIC_ATTENUATION, light.quadraticAttenuation);
}

inline void applyValues(const LightModel& model) {
    const bool isSingle = model.colorControl == LightModel::ColorControl::SingleColor;
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, numbersOf(model.ambientIntensity).data());
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, isSingle ? GL_SINGLE_COLOR : GL_SEPARATE_SPECULAR_COLOR);
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, model.localViewer ? 1 : 0);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, model.twoSided ? 1 : 0);
}

inline void applyValues(const Material& material) {
    const auto setColor = [](GLenum property, const PerFace<Vec4f>& color) {
        glMaterialfv(GL_FRONT, property, numbersOf(color.front).data());
        glMaterialfv(GL_BACK, property, numbersOf(backOf(color)).data());
    };
    const bool followsVertices = material.colorMode != Material::ColorMode::Off;
    // Until the next glBegin, Mesa 22 keeps putting the last material's colours in the place of an unchanged colour.
    if (followsVertices && glIsEnabled(GL_COLOR_MATERIAL) == GL_FALSE) {
        glBegin(GL_POINTS);
        glEnd();
    }
    // First, so that the colours which follow the vertex colour are left alone.
    if (followsVertices) glColorMaterial(GL_FRONT_AND_BACK, glEnum(material.colorMode));
    setEnabled(GL_COLOR_MATERIAL, followsVertices);
    setColor(GL_AMBIENT, material.ambient);
    setColor(GL_DIFFUSE, material.diffuse);
    setColor(GL_SPECULAR, material.specular);
    setColor(GL_EMISSION, material.emission);
    glMaterialf(GL_FRONT, GL_SHININESS, std::clamp(material.shininess.front, 0.0F, 128.0F));
    glMaterialf(GL_BACK, GL_SHININESS, std::clamp(backOf(material.shininess), 0.0F, 128.0F));
}

inline void applyValues(const ShadeModel& shading) { glShadeModel(glEnum(shading.mode)); }

inline void applyValues(const Fog& fog) {
    glFogi(GL_FOG_MODE, glInt(fog.mode));
    glFogf(GL_FOG_DENSITY, fog.density);
    glFogf(GL_FOG_START, fog.start);
    glFogf(GL_FOG_END, fog.end);
    glFogfv(GL_FOG_COLOR, numbersOf(fog.color).data());
    glFogi(GL_FOG_COORD_SRC, glInt(fog.coordinateSource));
    glFogi(GL_FOG_DISTANCE_MODE_NV, fog.useRadialFog ? GL_EYE_RADIAL_NV : GL_EYE_PLANE_ABSOLUTE_NV);
}

inline void applyValues(const ClampColor& clamp) {
    glClampColor(GL_CLAMP_VERTEX_COLOR, glEnum(clamp.vertexColor));
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, glEnum(clamp.fragmentColor));
}

inline void applyValues(const TexEnv& environment) {
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, glInt(environment.mode));
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, numbersOf(environment.color).data());
}

inline void applyValues(const TexEnvCombine& combine) {
    const auto setEach = [](GLenum first, std::initializer_list<GlEnum> values) {
        for (const GlEnum value : values) glTexEnvi(GL_TEXTURE_ENV, first++, glInt(value));
    };
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
    setEach(GL_COMBINE_RGB, {combine.combineRgb, combine.combineAlpha});
    setEach(GL_SRC0_RGB, {combine.source0Rgb, combine.source1Rgb, combine.source2Rgb});
    setEach(GL_SRC0_ALPHA, {combine.source0Alpha, combine.source1Alpha, combine.source2Alpha});
    setEach(GL_OPERAND0_RGB, {combine.operand0Rgb, combine.operand1Rgb, combine.operand2Rgb});
    setEach(GL_OPERAND0_ALPHA, {combine.operand0Alpha, combine.operand1Alpha, combine.operand2Alpha});
    glTexEnvf(GL_TEXTURE_ENV, GL_RGB_SCALE, combine.scaleRgb);
    glTexEnvf(GL_TEXTURE_ENV, GL_ALPHA_SCALE, combine.scaleAlpha);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, numbersOf(combine.constantColor).data());
}

inline void applyValues(const TexEnvFilter& filter) {
    glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, filter.lodBias);
}

/// OpenGL refuses the modes that do not suit R or Q, which then follow their planes.
inline void applyValues(const TexGen& generator) {
    GLenum coordinate = GL_S;
    for (const Plane& plane : {generator.planeS, generator.planeT, generator.planeR, generator.planeQ}) {
        glTexGeni(coordinate, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
        glTexGeni(coordinate, GL_TEXTURE_GEN_MODE, glInt(generator.mode));
        const bool isInEyeSpace = generator.mode == TexGen::Mode::EyeLinear;
        glTexGendv(coordinate++, isInEyeSpace ? GL_EYE_PLANE : GL_OBJECT_PLANE, numbersOf(plane).data());
    }
}

}  // namespace osgserial::gl
