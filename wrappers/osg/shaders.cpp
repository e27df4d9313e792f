// GLSL and assembly programs, and the buffers that they read.

#include <osgserial/core/registry.h>
#include <osgserial/scene/shader.h>
#include <osgserial/wrappers/layouts.h>

#include "osg/families.h"
#include "osg/hex_byte.h"

namespace osgserial {
namespace {

constexpr auto shaderTypes = names<Shader::Type>({
    {"UNDEFINED", Shader::Type::Undefined},
    {"FRAGMENT", Shader::Type::Fragment},
    {"VERTEX", Shader::Type::Vertex},
    {"GEOMETRY", Shader::Type::Geometry},
    {"TESSEVALUATION", Shader::Type::TessellationEvaluation},
    {"TESSCONTROL", Shader::Type::TessellationControl},
    {"COMPUTE", Shader::Type::Compute},
});

constexpr auto byteList = [](auto& io, auto& bytes) {
    if (io.isBinary()) {
        io.items(blob(bytes));
    } else {
        io.list(bytes, [&](auto& byte) { hexByteLine(io, byte); });
    }
};

constexpr auto bindingList = [](auto& io, auto& bindings) {
    io.list(bindings, [&](auto& binding) { io.line(word(binding.name), binding.index); });
};

constexpr auto bindingsOnOneLine = [](auto& io, auto& bindings) {
    io.list(bindings, [&](auto& binding) { io.items(word(binding.name), binding.index); });
};

constexpr auto verticesOut = [](auto& io, auto& count) { io.line("GL_GEOMETRY_VERTICES_OUT_EXT", count); };
constexpr auto inputType = [](auto& io, auto& mode) { io.line("GL_GEOMETRY_INPUT_TYPE_EXT", number(mode)); };
constexpr auto outputType = [](auto& io, auto& mode) { io.line("GL_GEOMETRY_OUTPUT_TYPE_EXT", number(mode)); };
constexpr auto enumAsNumber = [](auto& io, auto& value) { io.line(number(value)); };

constexpr auto parameterList = [](auto& io, auto& parameters) {
    io.list(parameters, [&](auto& parameter) { io.line(parameter.index, parameter.value); });
};

constexpr auto matrixList = [](auto& io, auto& matrices) {
    io.list(matrices, [&](auto& bound) { io.line(number(bound.target), bound.matrix); });
};

OSGSERIAL_WRAPPER(shaderBinaryWrapper, ShaderBinary, "osg::ShaderBinary", "osg::Object osg::ShaderBinary",
    OSGSERIAL_USER(Data, data, byteList));

OSGSERIAL_WRAPPER(shaderWrapper, Shader, "osg::Shader", "osg::Object osg::Shader",
    OSGSERIAL_ENUM(Type, type, shaderTypes),
    OSGSERIAL_USER(ShaderSource, sourceLines, layouts::list),
    OSGSERIAL_OBJECT(ShaderBinary, binary));

OSGSERIAL_WRAPPER(programWrapper, Program, "osg::Program", "osg::Object osg::StateAttribute osg::Program",
    OSGSERIAL_USER(AttribBinding, attributeBindings, bindingList),
    OSGSERIAL_USER(FragDataBinding, fragmentDataBindings, bindingList),
    OSGSERIAL_USER(Shaders, shaders, layouts::list),
    OSGSERIAL_USER(GeometryVerticesOut, geometryVerticesOut, verticesOut).always(),
    OSGSERIAL_USER(GeometryInputType, geometryInputType, inputType).always(),
    OSGSERIAL_USER(GeometryOutputType, geometryOutputType, outputType).always(),
    OSGSERIAL_USER(ComputeGroups, computeGroups, layouts::plain).since(95).until(152),
    OSGSERIAL_USER(FeedBackVaryingsName, feedbackVaryings, layouts::wordList).since(116).always(),
    OSGSERIAL_USER(FeedBackMode, feedbackMode, enumAsNumber).since(116).always(),
    OSGSERIAL_USER(BindUniformBlock, uniformBlockBindings, bindingsOnOneLine).since(150).always());

OSGSERIAL_WRAPPER(shaderAttributeWrapper, ShaderAttribute, "osg::ShaderAttribute",
    "osg::Object osg::StateAttribute osg::ShaderAttribute");

OSGSERIAL_WRAPPER(vertexProgramWrapper, VertexProgram, "osg::VertexProgram",
    "osg::Object osg::StateAttribute osg::VertexProgram",
    OSGSERIAL_STRING(VertexProgram, source),
    OSGSERIAL_USER(LocalParameters, localParameters, parameterList),
    OSGSERIAL_USER(Matrices, matrices, matrixList));

OSGSERIAL_WRAPPER(fragmentProgramWrapper, FragmentProgram, "osg::FragmentProgram",
    "osg::Object osg::StateAttribute osg::FragmentProgram",
    OSGSERIAL_STRING(FragmentProgram, source),
    OSGSERIAL_USER(LocalParameters, localParameters, parameterList),
    OSGSERIAL_USER(Matrices, matrices, matrixList));

OSGSERIAL_WRAPPER(bufferIndexBindingWrapper, BufferIndexBinding, "osg::BufferIndexBinding",
    "osg::Object osg::StateAttribute osg::BufferIndexBinding",
    OSGSERIAL_GLENUM(Target, target),
    OSGSERIAL_OBJECT(BufferData, bufferData),
    OSGSERIAL_UINT(Index, index),
    OSGSERIAL_USER(Size, size, layouts::plain),
    OSGSERIAL_USER(Offset, offset, layouts::plain));

OSGSERIAL_WRAPPER(atomicCounterBindingWrapper, AtomicCounterBufferBinding, "osg::AtomicCounterBufferBinding",
    "osg::Object osg::StateAttribute osg::BufferIndexBinding osg::AtomicCounterBufferBinding");

OSGSERIAL_WRAPPER(shaderStorageBindingWrapper, ShaderStorageBufferBinding, "osg::ShaderStorageBufferBinding",
    "osg::Object osg::StateAttribute osg::BufferIndexBinding osg::ShaderStorageBufferBinding");

OSGSERIAL_WRAPPER(feedbackBindingWrapper, TransformFeedbackBufferBinding, "osg::TransformFeedbackBufferBinding",
    "osg::Object osg::StateAttribute osg::BufferIndexBinding osg::TransformFeedbackBufferBinding");

OSGSERIAL_WRAPPER(uniformBindingWrapper, UniformBufferBinding, "osg::UniformBufferBinding",
    "osg::Object osg::StateAttribute osg::BufferIndexBinding osg::UniformBufferBinding");

}  // namespace

void addShaderWrappers(Registry& registry) {
    registry.add({shaderBinaryWrapper, shaderWrapper, programWrapper, shaderAttributeWrapper, vertexProgramWrapper,
                  fragmentProgramWrapper, bufferIndexBindingWrapper, atomicCounterBindingWrapper,
                  shaderStorageBindingWrapper, feedbackBindingWrapper, uniformBindingWrapper});
}

}  // namespace osgserial
