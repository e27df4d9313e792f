// State sets, shaders, and the attributes that belong to no texture unit.

#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/implied_state.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/uniform.h>

#include "layouts.h"

namespace osgserial::ive {
namespace {

constexpr auto stateSetFields = [](Reader& in, StateSet& set) {
    using Mode = StateSet::RenderBinMode;
    constexpr Mode binModes[] = {Mode::Inherit, Mode::Use, Mode::Override, Mode::Use};  // The last one was ENCLOSE.
    const auto binMode = in.get<std::uint8_t>();
    if (binMode >= std::size(binModes)) in.fail("render bin mode " + std::to_string(binMode) + " does not exist");
    set.renderBinMode = binModes[binMode];

    const auto entries = [&](auto& ofUnit) {
        in(list(ofUnit, [&](auto& entry) {
            auto& [setting, value] = entry;
            in(setting, value);
        }));
    };
    in(set.binNumber, set.binName);
    entries(set.modes);
    entries(set.attributes);
    in(list(set.textureModes, entries), list(set.textureAttributes, entries),
       since(10, list(set.uniforms,
                      [&](StateSet::UniformEntry& entry) { in(stored<Ref<Uniform>>(entry.uniform), entry.flags); })));
    sortIntoUnits(set);
};

/// Before version 16 a uniform had one value, with neither a type of array nor a count.
Ref<Array> readOnlyValue(Reader& in, UniformType type) {
    using enum UniformType;
    const auto from = [&](UniformType first) {
        return static_cast<std::size_t>(type) - static_cast<std::size_t>(first);
    };
    const bool isMatrix = FloatMat2 <= type && type <= FloatMat4;
    const bool isVector = FloatVec2 <= type && type <= IntVec4;
    const std::size_t count = isMatrix                           ? (from(FloatMat2) + 2) * (from(FloatMat2) + 2)
                              : isVector                         ? from(FloatVec2) % 3 + 2
                              : Bool <= type && type <= BoolVec4 ? from(Bool) + 1
                                                                 : 1;
    const auto components = [&]<class T>(T zero) -> Ref<Array> {
        std::vector<T> values(count, zero);
        for (T& value : values) in(value);
        return make<ArrayOf<T>>(std::move(values), Array::Binding::Undefined);
    };
    const bool isFloat = type == Float || isMatrix || (isVector && type <= FloatVec4);
    return isFloat ? components(0.0F) : components(std::int32_t{0});
}

constexpr auto uniformFields = [](Reader& in, Uniform& uniform) {
    uniform.elementCount = 1;
    in(uniform.type, before(12, uniform.name), since(16, uniform.elementCount));
    const bool is64BitInteger = uniform.type == UniformType{0x140E} || uniform.type == UniformType{0x140F};
    if (in.version() < 16) {
        uniform.elements = readOnlyValue(in, uniform.type);
    } else if ((uniform.elementCount > 0 && !is64BitInteger) || !in.isUsual(Guess::EmptyUniformWithoutArray)) {
        in(uniform.elements);
    }
};

constexpr auto materialFields = [](Reader& in, Material& material) {
    const auto faces = [&](auto& value) { in(value.frontAndBack, value.front, value.back); };
    in(material.colorMode);
    for (PerFace<Vec4f>* color : {&material.ambient, &material.diffuse, &material.specular, &material.emission})
        faces(*color);
    faces(material.shininess);
};

constexpr auto twoSidedStencilFields = [](Reader& in, StencilTwoSided& stencil) {
    for (const bool isFront : {true, false}) {
        const auto side = [&](auto&... values) { in((isFront ? values.front : values.back)...); };
        side(stencil.function, stencil.referenceValue, stencil.functionMask, stencil.onStencilFail, stencil.onDepthFail,
             stencil.onDepthPass, stencil.writeMask);
    }
};

constexpr auto stippleFields = [](Reader& in, PolygonStipple& stipple) {
    const std::uint32_t size = in.takeCount();
    if (size != stipple.mask.size()) in.fail("a pattern has 128 bytes, not " + std::to_string(size));
    in(stipple.mask);
};

constexpr auto areaFields = [](Reader& in, auto& attribute) {
    auto& [x, y, width, height] = attribute.area;
    for (auto* value : {&x, &y, &width, &height}) in(stored<std::int32_t>(*value));
};

constexpr auto modeField = [](Reader& in, auto& attribute) { in(attribute.mode); };

}  // namespace

Family stateRecords() {
    static constexpr Record records[] = {
        record<StateSet>(0x5, "osg::StateSet").with(stateSetFields),
        record<Light>(0x9, "osg::Light").with([](Reader& in, Light& light) {
            in(light.number, light.ambient, light.diffuse, light.specular, light.position, light.direction,
               light.constantAttenuation, light.linearAttenuation, light.quadraticAttenuation, light.spotExponent,
               light.spotCutoff);
        }),
        record<AlphaFunc>(0x101, "osg::AlphaFunc").with([](Reader& in, AlphaFunc& test) {
            in(test.function, test.referenceValue);
        }),
        record<BlendFunc>(0x102, "osg::BlendFunc").with([](Reader& in, BlendFunc& blend) {
            in(blend.sourceRgb, blend.destinationRgb);
            blend.sourceAlpha = blend.sourceRgb;
            blend.destinationAlpha = blend.destinationRgb;
        }),
        record<BlendFunc>(0x103, "osg::BlendFunc").with([](Reader& in, BlendFunc& blend) {
            in(blend.sourceRgb, blend.destinationRgb, blend.sourceAlpha, blend.destinationAlpha);
        }),
        record<BlendColor>(0x105, "osg::BlendColor").with([](Reader& in, BlendColor& blend) {
            in(blend.constantColor);
        }),
        record<Material>(0x110, "osg::Material").with(materialFields),
        record<CullFace>(0x128, "osg::CullFace").with(modeField),
        record<PolygonOffset>(0x129, "osg::PolygonOffset").with([](Reader& in, PolygonOffset& offset) {
            in(offset.factor, offset.units);
        }),
        record<ShadeModel>(0x12A, "osg::ShadeModel").with(modeField),
        record<Point>(0x12B, "osg::Point").with([](Reader& in, Point& point) {
            in(point.size, point.fadeThresholdSize, point.distanceAttenuation, point.minimumSize, point.maximumSize);
        }),
        record<LineWidth>(0x12D, "osg::LineWidth").with([](Reader& in, LineWidth& line) { in(line.width); }),
        record<FragmentProgram>(0x12E, "osg::FragmentProgram").with([](Reader& in, FragmentProgram& program) {
            const auto parameter = [&](AssemblyProgram::LocalParameter& each) { in(each.index, single(each.value)); };
            in(during(2, Guess::ParametersOfFragmentProgram, list(program.localParameters, parameter)), program.source);
        }),
        record<VertexProgram>(0x12F, "osg::VertexProgram").with([](Reader& in, VertexProgram& program) {
            in(program.source);
        }),
        record<Depth>(0x130, "osg::Depth").with([](Reader& in, Depth& depth) {
            in(depth.function, depth.writeMask, single(depth.zNear), single(depth.zFar));
        }),
        record<Stencil>(0x131, "osg::Stencil").with([](Reader& in, Stencil& stencil) {
            in(stencil.function, stencil.referenceValue, stencil.functionMask, stencil.onStencilFail,
               stencil.onDepthFail, stencil.onDepthPass, stencil.writeMask);
        }),
        record<StencilTwoSided>(0x132, "osg::StencilTwoSided").with(twoSidedStencilFields),
        record<ColorMask>(0x133, "osg::ColorMask").with([](Reader& in, ColorMask& mask) {
            in(mask.red, mask.green, mask.blue, mask.alpha);
        }),
        record<BlendEquation>(0x134, "osg::BlendEquation").with([](Reader& in, BlendEquation& blend) {
            in(blend.equationRgb);
            blend.equationAlpha = blend.equationRgb;
            in(since(40, blend.equationAlpha));
        }),
        record<LightModel>(0x1121, "osg::LightModel").with([](Reader& in, LightModel& model) {
            in(model.twoSided, model.localViewer, model.ambientIntensity, model.colorControl);
        }),
        record<ClipPlane>(0x1122, "osg::ClipPlane").with([](Reader& in, ClipPlane& plane) {
            in(plane.equation, plane.number);
        }),
        record<FrontFace>(0x1123, "osg::FrontFace").with(modeField),
        record<Program>(0x1124, "osg::Program").with([](Reader& in, Program& program) {
            in(since(30, program.geometryVerticesOut, program.geometryInputType, program.geometryOutputType),
               list(program.attributeBindings, [&](Program::Binding& binding) { in(binding.name, binding.index); }),
               program.shaders);
        }),
        record<Shader>(0x1125, "osg::Shader").with([](Reader& in, Shader& shader) {
            in(before(12, shader.name), shader.type);
            setSource(shader, in.get<std::string>());
        }),
        record<Uniform>(0x1126, "osg::Uniform").with(uniformFields),
        record<Viewport>(0x1127, "osg::Viewport").with(areaFields),
        record<Scissor>(0x1128, "osg::Scissor").with(areaFields),
        record<PolygonMode>(0x1129, "osg::PolygonMode").with([](Reader& in, PolygonMode& polygons) {
            in(polygons.mode.front, polygons.mode.back);
            polygons.mode.frontAndBack = polygons.mode.front == polygons.mode.back;
        }),
        record<Multisample>(0x1132, "osg::Multisample").with([](Reader& in, Multisample& samples) {
            in(samples.coverage, samples.invert, samples.filterHint);
        }),
        record<Fog>(0x1133, "osg::Fog").with([](Reader& in, Fog& fog) {
            in(fog.mode, fog.density, fog.start, fog.end, fog.color, fog.coordinateSource);
        }),
        record<LineStipple>(0x1134, "osg::LineStipple").with([](Reader& in, LineStipple& stipple) {
            in(stipple.pattern, stipple.factor);
        }),
        record<PolygonStipple>(0x1135, "osg::PolygonStipple").with(stippleFields),
    };
    return records;
}

}  // namespace osgserial::ive
