// Programs, their source, and uniforms.

#include <osgserial/scene/shader.h>
#include <osgserial/scene/uniform.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

/// A string for each line. A reader drops empty strings, so an empty line goes into the string of the line after it.
std::vector<std::string> stringsOfSource(std::string_view source) {
    std::vector<std::string> strings;
    while (!source.empty()) {
        std::size_t end = std::min(source.find('\n', source.find_first_not_of('\n')), source.size());
        if (source.find_first_not_of('\n', end) == std::string_view::npos)
            end = source.size() - (source.back() == '\n' ? 1 : 0);
        strings.emplace_back(source.substr(0, end));
        source.remove_prefix(std::min(end + 1, source.size()));
    }
    return strings;
}

/// `code { "line"... }`, or `file name`. Says whether reading has found the source.
bool sourceFields(Fields& io, std::string& source) {
    if (std::optional<std::string> content = io.textFile("file")) {
        io.omit("the name of a shader's source file");
        source = std::move(*content);
        return true;
    }
    std::vector<std::string> strings = io.isReading() ? std::vector<std::string>() : stringsOfSource(source);
    const auto lines = [&] { io.each(strings, [&](std::string& text) { return io.field({}, wordOrQuoted(text)); }); };
    if (!io.wants(!source.empty()) || !io.block("code", {}, lines) || !io.isReading()) return false;
    source.clear();
    for (const std::string& text : strings) source += text.empty() ? text : text + '\n';
    return true;
}

void shaderFields(Fields& io, Shader& shader) {
    using enum Shader::Type;
    constexpr auto stages = sequence(Undefined, "UNDEFINED") + sequence(Fragment, "FRAGMENT", "VERTEX") +
                            sequence(Geometry, "GEOMETRY") + sequence(Compute, "COMPUTE") +
                            sequence(TessellationEvaluation, "TESSEVALUATION", "TESSCONTROL");
    objectFields(io, shader);
    io.field("type", named(shader.type, stages));
    std::string source = io.isReading() ? "" : sourceOf(shader);
    if (sourceFields(io, source)) setSource(shader, source);
    io.holds(shader.sourceLines);
}

void programFields(Fields& io, Program& program) {
    attributeFields(io, program);
    io.field("GeometryVerticesOut", program.geometryVerticesOut);
    io.field("GeometryInputType", named(program.geometryInputType, primitiveModes));
    io.field("GeometryOutputType", named(program.geometryOutputType, primitiveModes));
    io.each(program.attributeBindings, [&](Program::Binding& binding) {
        // The number once came first.
        const Value oldIndex(Value::Kind::NameOrNumber, &binding.index);
        return (io.isReading() && io.line("AttribBindingLocation", {oldIndex, word(binding.name)})) ||
               io.line("AttribBindingLocation", {word(binding.name), binding.index});
    });
    io.objects(program.shaders, "num_shaders");
}

void assemblyFields(Fields& io, AssemblyProgram& program) {
    attributeFields(io, program);
    io.each(program.localParameters, [&](AssemblyProgram::LocalParameter& parameter) {
        return io.line("ProgramLocalParameter", {parameter.index, single(parameter.value)});
    });
    io.each(program.matrices, [&](AssemblyProgram::BoundMatrix& bound) {
        return io.matrix("Matrix", bound.matrix, {Value(Value::Kind::Numbers, &bound.target), literal("Matrix")});
    });
    sourceFields(io, program.source);
    io.holds(program.source);
}

constexpr auto uniformTypeNames = [] {
    using enum UniformType;
    return sequence(Undefined, "UNDEFINED") + sequence(Int, "int", "uint", "float") + sequence(Double, "double") +
           sequence(FloatVec2, "vec2", "vec3", "vec4", "ivec2", "ivec3", "ivec4", "bool", "bvec2", "bvec3", "bvec4",
                    "mat2", "mat3", "mat4", "sampler1D", "sampler2D", "sampler3D", "samplerCube", "sampler1DShadow",
                    "sampler2DShadow", "sampler2DRect", "sampler2DRectShadow", "mat2x3", "mat2x4", "mat3x2", "mat3x4",
                    "mat4x2", "mat4x3") +
           sequence(Sampler1DArray, "sampler1DArray", "sampler2DArray", "samplerBuffer", "sampler1DArrayShadow",
                    "sampler2DArrayShadow", "samplerCubeShadow", "uvec2", "uvec3", "uvec4", "isampler1D", "isampler2D",
                    "isampler3D", "isamplerCube", "isampler2DRect", "isampler1DArray", "isampler2DArray",
                    "isamplerBuffer", "usampler1D", "usampler2D", "usampler3D", "usamplerCube", "usampler2DRect",
                    "usampler1DArray", "usampler2DArray", "usamplerBuffer") +
           sequence(DoubleMat2, "dmat2", "dmat3", "dmat4", "dmat2x3", "dmat2x4", "dmat3x2", "dmat3x4", "dmat4x2",
                    "dmat4x3") +
           sequence(DoubleVec2, "dvec2", "dvec3", "dvec4") +
           sequence(SamplerCubeMapArray, "samplerCubeMapArray", "samplerCubeMapArrayShadow", "isamplerCubeMapArray",
                    "usamplerCubeMapArray") +
           sequence(Image1D, "image1D", "image2D", "image3D", "image2DRect", "imageCube", "imageBuffer", "image1DArray",
                    "image2DArray", "imageCubeArray", "image2DMS", "image2DMSArray", "iimage1D", "iimage2D", "iimage3D",
                    "iimage2DRect", "iimageCube", "iimageBuffer", "iimage1DArray", "iimage2DArray", "iimageCubeArray",
                    "iimage2DMS", "iimage2DMSArray", "uimage1D", "uimage2D", "uimage3D", "uimage2DRect", "uimageCube",
                    "uimageBuffer", "uimage1DArray", "uimage2DArray", "uimageCubeArray", "uimage2DMS",
                    "uimage2DMSArray") +
           sequence(Sampler2DMultisample, "sampler2DMS", "isampler2DMS", "usampler2DMS", "sampler2DMSArray",
                    "isampler2DMSArray", "usampler2DMSArray") +
           sequence(FloatMat2, "mat2x2", "mat3x3", "mat4x4");
}();

template <class Component>
Ref<Array> componentsThatFollow(Fields& io) {
    const auto array = make<ArrayOf<Component>>();
    io.each(array->elements, [&](Component& component) { return io.field({}, component); });
    return array;
}

/// A uniform once had one value, straight after the name of its type: `vec2 0 1`.
void oldUniformValue(Fields& io, Uniform& uniform) {
    using enum UniformType;
    const Value type = named(uniform.type, uniformTypeNames);
    if (Matrix matrix; io.matrix({}, matrix, {type, literal("Matrix")}, Value::Style::Single)) {
        const auto array = make<FloatArray>();
        for (const Vec4d& row : matrix.rows) {
            for (const double number : {row.x, row.y, row.z, row.w})
                array->elements.push_back(static_cast<float>(number));
        }
        uniform.elements = array;
    } else if (io.field({}, type)) {
        const bool holdsFloats = uniform.type == Float || (FloatVec2 <= uniform.type && uniform.type <= FloatVec4) ||
                                 (FloatMat2 <= uniform.type && uniform.type <= FloatMat4);
        uniform.elements = holdsFloats ? componentsThatFollow<float>(io) : componentsThatFollow<std::int32_t>(io);
    } else {
        return;
    }
    uniform.elementCount = 1;
}

void uniformFields(Fields& io, Uniform& uniform) {
    objectFields(io, uniform);
    const auto typedValue = [&](const Value& prefix, const Value& type) {
        return io.array("type", {prefix, type, uniform.elementCount}, uniform.elements) ||
               io.line("type", {prefix, type, uniform.elementCount});
    };
    typedValue(literal({}), named(uniform.type, uniformTypeNames));
    if (!io.isReading()) return;
    typedValue(literal("unsigned"), named(uniform.type, sequence(UniformType::UnsignedInt, "int")));
    oldUniformValue(io, uniform);
}

}  // namespace

Family shaderClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<Shader, shaderFields>("Shader"),
        classOf<Program, programFields>("Program"),
        classOf<VertexProgram, assemblyFields>("VertexProgram"),
        classOf<FragmentProgram, assemblyFields>("FragmentProgram"),
        classOf<Uniform, uniformFields>("Uniform"),
    };
    return classes;
}

}  // namespace osgserial::legacy
