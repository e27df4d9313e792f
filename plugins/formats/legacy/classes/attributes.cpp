// The fixed-function state that belongs to no texture unit.

#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/raster_state.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

constexpr auto comparisons =
    sequence(CompareFunction::Never, "NEVER", "LESS", "EQUAL", "LEQUAL", "GREATER", "NOTEQUAL", "GEQUAL", "ALWAYS");

Value maskFlag(bool& flag) {
    static constexpr NamedValue spellings[] = {{"TRUE", 1}, {"FALSE", 0}, {"ON", 1}, {"OFF", 0}};
    return {flag, spellings};
}

enum class Face { Front, Back, Both };

/// `key FRONT value` or `key BACK value`, which set `face`; or `key both value`, which is for that face.
template <class T, class Spelling>
void perFaceField(Fields& io, std::string_view key, PerFace<T>& setting, const Spelling& valueOf, Face& face,
                  std::string_view both = {}) {
    if (!io.isReading()) {
        io.line(key, {literal(setting.frontAndBack ? both : "FRONT"), valueOf(setting.front)});
        if (!setting.frontAndBack) io.line(key, {literal("BACK"), valueOf(setting.back)});
        return;
    }
    T value{};
    if (!io.line(key, {named(face, sequence(Face::Front, "FRONT", "BACK")), valueOf(value)}) &&
        !io.line(key, {literal(both), valueOf(value)})) {
        return;
    }
    if (face != Face::Back) setting.front = value;
    if (face != Face::Front) setting.back = value;
    setting.frontAndBack = face == Face::Both;
}

// OpenSceneGraph takes the colours in this order, and lets a FRONT or BACK count for those that come straight after it.
// So the colours for both faces are written first.
void materialColors(Fields& io, Material& material) {
    Face face = Face::Both;
    const auto color = [&](std::string_view key, PerFace<Vec4f>& setting, bool isWritten) {
        const auto rgba = [](Vec4f& member) { return Value(member).as(Value::Style::Color); };
        if (io.wants(isWritten)) perFaceField(io, key, setting, rgba, face);
    };
    for (const bool forBothFaces : {true, false}) {
        color("ambientColor", material.ambient, material.ambient.frontAndBack == forBothFaces);
        if (io.isReading() && !forBothFaces) return;
        color("diffuseColor", material.diffuse, material.diffuse.frontAndBack == forBothFaces);
        color("specularColor", material.specular, material.specular.frontAndBack == forBothFaces);
        color("emissionColor", material.emission, material.emission.frontAndBack == forBothFaces);
        color("emissiveColor", material.emission, false);
    }
}

void materialFields(Fields& io, Material& material) {
    using enum Material::ColorMode;
    constexpr auto colorModes = sequence(Ambient, "AMBIENT", "DIFFUSE", "SPECULAR") + sequence(Emission, "EMISSION") +
                                sequence(AmbientAndDiffuse, "AMBIENT_AND_DIFFUSE", "OFF");
    attributeFields(io, material);
    io.field("ColorMode", named(material.colorMode, colorModes));
    materialColors(io, material);
    Face face = Face::Both;
    perFaceField(
        io, "shininess", material.shininess, [](float& member) { return Value(member); }, face);
    if (float transparency = 0; io.oldField("transparency", transparency)) {
        for (PerFace<Vec4f>* each : {&material.ambient, &material.diffuse, &material.specular, &material.emission})
            each->front.w = each->back.w = 1 - transparency;
    }
}

void lightFields(Fields& io, Light& light) {
    attributeFields(io, light);
    io.field("light_num", light.number);
    io.field("ambient", light.ambient);
    io.field("diffuse", light.diffuse);
    io.field("specular", light.specular);
    io.field("position", light.position);
    io.field("direction", light.direction);
    io.field("constant_attenuation", light.constantAttenuation);
    io.field("linear_attenuation", light.linearAttenuation);
    io.field("quadratic_attenuation", light.quadraticAttenuation);
    io.field("spot_exponent", light.spotExponent);
    io.field("spot_cutoff", light.spotCutoff);
}

void lightModelFields(Fields& io, LightModel& model) {
    attributeFields(io, model);
    io.field("ambientIntensity", model.ambientIntensity);
    io.field("colorControl", named(model.colorControl, sequence(LightModel::ColorControl::SeparateSpecularColor,
                                                                "SEPARATE_SPECULAR_COLOR", "SINGLE_COLOR")));
    io.oldField("localViewer", literal("FALSE"));  // OpenSceneGraph does not read TRUE.
    io.field("twoSided", model.twoSided);
}

void shadeModelFields(Fields& io, ShadeModel& model) {
    attributeFields(io, model);
    io.field("mode", named(model.mode, sequence(ShadeModel::Mode::Flat, "FLAT", "SMOOTH")));
}

void fogFields(Fields& io, Fog& fog) {
    attributeFields(io, fog);
    io.field("mode",
             named(fog.mode, sequence(Fog::Mode::Exponential, "EXP", "EXP2") + sequence(Fog::Mode::Linear, "LINEAR")));
    io.field("density", fog.density);
    io.field("start", fog.start);
    io.field("end", fog.end);
    io.field("color", fog.color);
    io.field("fogCoordinateSource",
             named(fog.coordinateSource, sequence(GlEnum::FogCoordinate, "FOG_COORDINATE", "FRAGMENT_DEPTH")));
}

void colorMatrixFields(Fields& io, ColorMatrix& attribute) {
    attributeFields(io, attribute);
    io.matrix("Matrix", attribute.matrix);
}

void alphaFuncFields(Fields& io, AlphaFunc& test) {
    attributeFields(io, test);
    io.field("comparisonFunc", named(test.function, comparisons));
    io.field("referenceValue", test.referenceValue);
}

void blendColorFields(Fields& io, BlendColor& blend) {
    attributeFields(io, blend);
    io.field("constantColor", blend.constantColor);
}

void blendEquationFields(Fields& io, BlendEquation& blend) {
    using enum BlendEquation::Equation;
    constexpr auto equations = sequence(Add, "FUNC_ADD", "RGBA_MIN", "RGBA_MAX") + sequence(LogicOp, "LOGIC_OP") +
                               sequence(Subtract, "FUNC_SUBTRACT", "FUNC_REVERSE_SUBTRACT") +
                               sequence(AlphaMin, "ALPHA_MIN", "ALPHA_MAX");
    const bool isSeparate = blend.equationRgb != blend.equationAlpha;
    attributeFields(io, blend);
    if (io.fieldIf(!isSeparate, "equation", named(blend.equationRgb, equations)))
        io.set(blend.equationAlpha, blend.equationRgb);
    io.fieldIf(isSeparate, "equationRGB", named(blend.equationRgb, equations));
    io.fieldIf(isSeparate, "equationAlpha", named(blend.equationAlpha, equations));
}

constexpr auto blendFactors =
    sequence(GlEnum::Zero, "ZERO", "ONE") +
    sequence(GlEnum::SrcColor, "SRC_COLOR", "ONE_MINUS_SRC_COLOR", "SRC_ALPHA", "ONE_MINUS_SRC_ALPHA", "DST_ALPHA",
             "ONE_MINUS_DST_ALPHA", "DST_COLOR", "ONE_MINUS_DST_COLOR", "SRC_ALPHA_SATURATE") +
    sequence(GlEnum::ConstantColor, "CONSTANT_COLOR", "ONE_MINUS_CONSTANT_COLOR", "CONSTANT_ALPHA",
             "ONE_MINUS_CONSTANT_ALPHA");

void blendFuncFields(Fields& io, BlendFunc& blend) {
    attributeFields(io, blend);
    if (io.field("source", named(blend.sourceRgb, blendFactors))) io.set(blend.sourceAlpha, blend.sourceRgb);
    if (io.field("destination", named(blend.destinationRgb, blendFactors)))
        io.set(blend.destinationAlpha, blend.destinationRgb);
    io.fieldIf(blend.sourceAlpha != blend.sourceRgb, "sourceAlpha", named(blend.sourceAlpha, blendFactors));
    io.fieldIf(blend.destinationAlpha != blend.destinationRgb, "destinationAlpha",
               named(blend.destinationAlpha, blendFactors));
}

void colorMaskFields(Fields& io, ColorMask& mask) {
    attributeFields(io, mask);
    io.field("redMask", maskFlag(mask.red));
    io.field("greenMask", maskFlag(mask.green));
    io.field("blueMask", maskFlag(mask.blue));
    io.field("alphaMask", maskFlag(mask.alpha));
}

void depthFields(Fields& io, Depth& depth) {
    attributeFields(io, depth);
    io.field("function", named(depth.function, comparisons));
    io.field("writeMask", maskFlag(depth.writeMask));
    io.line("range", {depth.zNear, depth.zFar});
}

void stencilFields(Fields& io, Stencil& stencil) {
    using enum StencilOperation;
    constexpr auto operations = sequence(Zero, "ZERO") + sequence(Keep, "KEEP", "REPLACE", "INCR", "DECR") +
                                sequence(Invert, "INVERT") + sequence(IncrementWrap, "INCR_WRAP", "DECR_WRAP");
    attributeFields(io, stencil);
    io.field("function", named(stencil.function, comparisons));
    io.field("functionRef", stencil.referenceValue);
    io.field("functionMask", hexadecimal(stencil.functionMask));
    io.field("stencilFailOperation", named(stencil.onStencilFail, operations));
    io.field("stencilPassAndDepthFailOperation", named(stencil.onDepthFail, operations));
    io.field("stencilPassAndDepthPassOperation", named(stencil.onDepthPass, operations));
    io.field("writeMask", hexadecimal(stencil.writeMask));
}

constexpr auto windowAreaFields = [](Fields& io, auto& attribute) {
    attributeFields(io, attribute);
    io.field("x", attribute.area.x);
    io.field("y", attribute.area.y);
    io.field("width", attribute.area.width);
    io.field("height", attribute.area.height);
};

void clipPlaneFields(Fields& io, ClipPlane& plane) {
    attributeFields(io, plane);
    io.field("clipPlaneNum", plane.number);
    io.field("plane", plane.equation);
}

constexpr auto originCorners = sequence(OriginCorner::LowerLeft, "LOWER_LEFT", "UPPER_LEFT");

void clipControlFields(Fields& io, ClipControl& control) {
    attributeFields(io, control);
    io.field("origin", named(control.origin, originCorners));
    io.field("depthMode", named(control.depthMode, sequence(ClipControl::DepthMode::NegativeOneToOne,
                                                            "NEGATIVE_ONE_TO_ONE", "ZERO_TO_ONE")));
}

void cullFaceFields(Fields& io, CullFace& culling) {
    attributeFields(io, culling);
    io.field("mode", named(culling.mode, sequence(CullFace::Mode::Front, "FRONT", "BACK") +
                                             sequence(CullFace::Mode::FrontAndBack, "FRONT_AND_BACK")));
}

void frontFaceFields(Fields& io, FrontFace& face) {
    attributeFields(io, face);
    io.field("mode", named(face.mode, sequence(FrontFace::Mode::Clockwise, "CLOCKWISE", "COUNTER_CLOCKWISE")));
}

void polygonModeFields(Fields& io, PolygonMode& polygons) {
    static constexpr auto fillings = sequence(PolygonMode::Mode::Point, "POINT", "LINE", "FILL");
    attributeFields(io, polygons);
    Face face = Face::Both;
    perFaceField(
        io, "mode", polygons.mode, [](PolygonMode::Mode& mode) { return named(mode, fillings); }, face,
        "FRONT_AND_BACK");
}

void polygonOffsetFields(Fields& io, PolygonOffset& offset) {
    attributeFields(io, offset);
    io.field("factor", offset.factor);
    io.field("units", offset.units);
}

void lineWidthFields(Fields& io, LineWidth& lines) {
    attributeFields(io, lines);
    io.field("width", lines.width);
}

void lineStippleFields(Fields& io, LineStipple& stipple) {
    attributeFields(io, stipple);
    io.field("factor", stipple.factor);
    io.field("pattern", hexadecimal(stipple.pattern));
}

void pointFields(Fields& io, Point& point) {
    attributeFields(io, point);
    io.field("size", point.size);
    io.field("fade_threshold_size", point.fadeThresholdSize);
    io.field("distance_attenuation", point.distanceAttenuation);
}

void pointSpriteFields(Fields& io, PointSprite& sprite) {
    attributeFields(io, sprite);
    io.field("coordOriginMode", named(sprite.coordinateOrigin, originCorners));
}

}  // namespace

Family attributeClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<Material, materialFields>("Material"),
        classOf<Light, lightFields>("Light"),
        classOf<LightModel, lightModelFields>("LightModel"),
        classOf<ShadeModel, shadeModelFields>("ShadeModel"),
        classOf<Fog, fogFields>("Fog"),
        classOf<ColorMatrix, colorMatrixFields>("ColorMatrix"),
        classOf<AlphaFunc, alphaFuncFields>("AlphaFunc"),
        classOf<BlendColor, blendColorFields>("BlendColor"),
        classOf<BlendEquation, blendEquationFields>("BlendEquation"),
        classOf<BlendFunc, blendFuncFields>("BlendFunc"),
        classOf<BlendFunc, blendFuncFields>("Transparency"),
        classOf<ColorMask, colorMaskFields>("ColorMask"),
        classOf<Depth, depthFields>("Depth"),
        classOf<Stencil, stencilFields>("Stencil"),
        classOf<Viewport, windowAreaFields>("Viewport"),
        classOf<Scissor, windowAreaFields>("Scissor"),
        classOf<ClipPlane, clipPlaneFields>("ClipPlane"),
        classOf<ClipControl, clipControlFields>("ClipControl"),
        classOf<CullFace, cullFaceFields>("CullFace"),
        classOf<FrontFace, frontFaceFields>("FrontFace"),
        classOf<PolygonMode, polygonModeFields>("PolygonMode"),
        classOf<PolygonOffset, polygonOffsetFields>("PolygonOffset"),
        classOf<LineWidth, lineWidthFields>("LineWidth"),
        classOf<LineStipple, lineStippleFields>("LineStipple"),
        classOf<Point, pointFields>("Point"),
        classOf<PointSprite, pointSpriteFields>("PointSprite"),
    };
    return classes;
}

}  // namespace osgserial::legacy
