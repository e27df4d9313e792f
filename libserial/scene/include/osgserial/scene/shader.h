#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/image.h>
#include <osgserial/core/math.h>
#include <osgserial/scene/primitive_set.h>
#include <osgserial/scene/state_set.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// A compiled shader, in a driver's own format.
struct ShaderBinary : Object {
    Bytes data;
};

/// One stage of a GLSL program.
struct Shader : Object {
    enum class Type {
        Undefined = -1,
        Fragment = 0x8B30,
        Vertex = 0x8B31,
        Geometry = 0x8DD9,
        TessellationEvaluation = 0x8E87,
        TessellationControl = 0x8E88,
        Compute = 0x91B9,
    };

    Type type = Type::Undefined;
    std::vector<std::string> sourceLines;  ///< Without their line feeds; carriage returns stay.
    Ref<ShaderBinary> binary;
};

/// The source as one string, with a line feed after every line.
inline std::string sourceOf(const Shader& shader) {
    std::string source;
    for (const std::string& line : shader.sourceLines) source.append(line).push_back('\n');
    return source;
}

/// Replaces the source. Its last line needs no line feed.
inline void setSource(Shader& shader, std::string_view source) {
    std::vector<std::string> lines;
    for (std::size_t start = 0; start < source.size();) {
        const std::size_t end = std::min(source.find('\n', start), source.size());
        lines.emplace_back(source.substr(start, end - start));
        start = end + 1;
    }
    shader.sourceLines = std::move(lines);
}

/// GLSL shaders and the settings for linking them. One without shaders selects the fixed-function pipeline.
struct Program : StateAttribute {
    /// Gives a name in the shaders its location or binding point.
    struct Binding {
        std::string name;
        std::uint32_t index = 0;
        bool operator==(const Binding&) const = default;
    };

    /// Whether transform feedback fills one buffer, or one for each varying.
    enum class FeedbackMode { Interleaved = 0x8C8C, Separate = 0x8C8D };

    std::vector<Binding> attributeBindings;
    std::vector<Binding> fragmentDataBindings;
    std::vector<Ref<Shader>> shaders;
    std::int32_t geometryVerticesOut = 1;  ///< The most that one run of the geometry shader emits.
    PrimitiveSet::Mode geometryInputType = PrimitiveSet::Mode::Triangles;
    PrimitiveSet::Mode geometryOutputType = PrimitiveSet::Mode::TriangleStrip;
    std::optional<Vec3i> computeGroups;  ///< The work groups to dispatch, in files up to version 152.
    std::vector<std::string> feedbackVaryings;
    FeedbackMode feedbackMode = FeedbackMode::Separate;
    std::vector<Binding> uniformBlockBindings;
};

/// The base of attributes that contribute shaders to a composed program.
struct ShaderAttribute : StateAttribute {};

/// The base of programs in the ARB assembly language.
struct AssemblyProgram : StateAttribute {
    struct LocalParameter {
        std::uint32_t index = 0;
        Vec4d value;
        bool operator==(const LocalParameter&) const = default;
    };

    struct BoundMatrix {
        GlEnum target = GlEnum::Zero;  ///< A matrix mode, such as GL_MATRIX0_ARB.
        Matrix matrix;
        bool operator==(const BoundMatrix&) const = default;
    };

    std::string source;
    std::vector<LocalParameter> localParameters;
    std::vector<BoundMatrix> matrices;
};

struct VertexProgram : AssemblyProgram {};
struct FragmentProgram : AssemblyProgram {};

/// Attaches a range of a buffer to a numbered binding point, where shaders find it.
struct BufferIndexBinding : StateAttribute {
    GlEnum target = GlEnum{0x82E0};  ///< GL_BUFFER
    Ref<BufferData> bufferData;
    std::uint32_t index = 0;
    std::uint32_t size = 0;    ///< Bytes.
    std::uint32_t offset = 0;  ///< Bytes.
};

struct AtomicCounterBufferBinding : BufferIndexBinding {
    AtomicCounterBufferBinding() { target = GlEnum{0x92C0}; }  // GL_ATOMIC_COUNTER_BUFFER
};

struct ShaderStorageBufferBinding : BufferIndexBinding {
    ShaderStorageBufferBinding() { target = GlEnum{0x90D2}; }  // GL_SHADER_STORAGE_BUFFER
};

struct TransformFeedbackBufferBinding : BufferIndexBinding {
    TransformFeedbackBufferBinding() { target = GlEnum{0x8C8E}; }  // GL_TRANSFORM_FEEDBACK_BUFFER
};

struct UniformBufferBinding : BufferIndexBinding {
    UniformBufferBinding() { target = GlEnum{0x8A11}; }  // GL_UNIFORM_BUFFER
};

}  // namespace osgserial
#pragma GCC visibility pop
