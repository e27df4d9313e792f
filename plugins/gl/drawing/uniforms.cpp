#include "drawing/uniforms.h"

#include <osgserial/meaning/array_view.h>
#include <osgserial/scene/uniform.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <cmath>

namespace osgserial::gl {
namespace {

using Numbers = std::vector<double>;

constexpr double framesPerSecond = 60;

Numbers listed(const Matrix& matrix) {
    const std::array<double, 16> numbers = numbersOf(matrix);
    return {numbers.begin(), numbers.end()};
}

Numbers normalMatrixOf(const Matrix& modelView) {
    const auto [x, y, z, w] = inverseOf(modelView).value_or(Matrix()).rows;
    return {x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z};
}

auto builtInCalled(std::string_view name) -> Numbers (*)(const BuiltInValues&) {
    using Values = const BuiltInValues&;
    if (name == "osg_FrameNumber") return [](Values at) { return Numbers{at.time * framesPerSecond}; };
    if (name == "osg_FrameTime" || name == "osg_SimulationTime") return [](Values at) { return Numbers{at.time}; };
    if (name == "osg_DeltaFrameTime" || name == "osg_DeltaSimulationTime")
        return [](Values) { return Numbers{1 / framesPerSecond}; };
    if (name == "osg_ViewMatrix") return [](Values at) { return listed(at.view); };
    if (name == "osg_ViewMatrixInverse") return [](Values at) { return listed(inverseOf(at.view).value_or(Matrix())); };
    if (name == "osg_ModelViewMatrix") return [](Values at) { return listed(at.modelView); };
    if (name == "osg_ProjectionMatrix") return [](Values at) { return listed(at.projection); };
    if (name == "osg_ModelViewProjectionMatrix") return [](Values at) { return listed(at.modelView * at.projection); };
    if (name == "osg_NormalMatrix") return [](Values at) { return normalMatrixOf(at.modelView); };
    return nullptr;
}

void appendNumbers(const ArrayView& view, Numbers& numbers) {
    for (std::size_t i = 0; i < view.size * view.width; ++i) numbers.push_back(view.number(0, i));
}

template <class T>
void appendIfOf(const UniformBase& uniform, Numbers& numbers) {
    std::span<const T> values;
    if (const auto* single = dynamic_cast<const UniformOf<T>*>(&uniform)) values = {&single->value, 1};
    if (const auto* several = dynamic_cast<const ArrayUniformOf<T>*>(&uniform)) values = several->elements;
    if constexpr (std::is_same_v<T, Matrix>) {
        for (const Matrix& matrix : values) appendNumbers(ArrayView(std::span<const Vec4d>(matrix.rows)), numbers);
    } else {
        appendNumbers(ArrayView(values), numbers);
    }
}

template <class... Types>
Numbers numbersIn(const UniformBase& uniform) {
    Numbers numbers;
    if (const auto* general = dynamic_cast<const Uniform*>(&uniform)) {
        appendNumbers(viewOf(general->elements.get()).value_or(ArrayView()), numbers);
    } else {
        (appendIfOf<Types>(uniform, numbers), ...);
    }
    return numbers;
}

/// Calls `set` with as many whole elements as there are numbers for, or with one of zeros.
template <class Number>
void send(const ActiveUniform& uniform, const Numbers& numbers, std::size_t width, const auto& set) {
    std::vector<Number> converted(std::max(numbers.size(), width));
    std::ranges::transform(numbers, converted.begin(), [](double number) {
        if constexpr (std::is_integral_v<Number>) return static_cast<Number>(std::llround(number));
        return static_cast<Number>(number);
    });
    const GLsizei count = std::min(glInt(converted.size() / width), uniform.length);
    if constexpr (std::is_invocable_v<decltype(set), GLint, GLsizei, const Number*>) {
        set(uniform.location, count, converted.data());
    } else {
        set(uniform.location, count, GL_FALSE, converted.data());
    }
}

/// What the shader itself gives a uniform.
Numbers initialValueOf(GLuint program, GLint location) {
    std::array<float, 16> numbers{};
    glGetUniformfv(program, location, numbers.data());
    return {numbers.begin(), numbers.end()};
}

}  // namespace

std::vector<ActiveUniform> activeUniformsOf(GLuint program) {
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    std::vector<ActiveUniform> uniforms;
    for (GLuint index = 0; index < glEnum(count); ++index) {
        ActiveUniform uniform;
        std::array<char, 1024> name{};
        glGetActiveUniform(program, index, name.size(), nullptr, &uniform.length, &uniform.type, name.data());
        uniform.location = glGetUniformLocation(program, name.data());
        if (uniform.location < 0) continue;
        uniform.name = name.data();
        if (uniform.name.ends_with("[0]")) uniform.name.resize(uniform.name.size() - 3);
        uniform.builtIn = builtInCalled(uniform.name);
        uniform.initialValue = initialValueOf(program, uniform.location);
        uniforms.push_back(std::move(uniform));
    }
    return uniforms;
}

void setUniform(const ActiveUniform& uniform, const Numbers& numbers) {
    switch (uniform.type) {
        case GL_FLOAT: return send<float>(uniform, numbers, 1, glUniform1fv);
        case GL_FLOAT_VEC2: return send<float>(uniform, numbers, 2, glUniform2fv);
        case GL_FLOAT_VEC3: return send<float>(uniform, numbers, 3, glUniform3fv);
        case GL_FLOAT_VEC4: return send<float>(uniform, numbers, 4, glUniform4fv);
        case GL_FLOAT_MAT2: return send<float>(uniform, numbers, 4, glUniformMatrix2fv);
        case GL_FLOAT_MAT3: return send<float>(uniform, numbers, 9, glUniformMatrix3fv);
        case GL_FLOAT_MAT4: return send<float>(uniform, numbers, 16, glUniformMatrix4fv);
        case GL_FLOAT_MAT2x3: return send<float>(uniform, numbers, 6, glUniformMatrix2x3fv);
        case GL_FLOAT_MAT2x4: return send<float>(uniform, numbers, 8, glUniformMatrix2x4fv);
        case GL_FLOAT_MAT3x2: return send<float>(uniform, numbers, 6, glUniformMatrix3x2fv);
        case GL_FLOAT_MAT3x4: return send<float>(uniform, numbers, 12, glUniformMatrix3x4fv);
        case GL_FLOAT_MAT4x2: return send<float>(uniform, numbers, 8, glUniformMatrix4x2fv);
        case GL_FLOAT_MAT4x3: return send<float>(uniform, numbers, 12, glUniformMatrix4x3fv);
        case GL_DOUBLE: return send<double>(uniform, numbers, 1, glUniform1dv);
        case GL_DOUBLE_VEC2: return send<double>(uniform, numbers, 2, glUniform2dv);
        case GL_DOUBLE_VEC3: return send<double>(uniform, numbers, 3, glUniform3dv);
        case GL_DOUBLE_VEC4: return send<double>(uniform, numbers, 4, glUniform4dv);
        case GL_DOUBLE_MAT2: return send<double>(uniform, numbers, 4, glUniformMatrix2dv);
        case GL_DOUBLE_MAT3: return send<double>(uniform, numbers, 9, glUniformMatrix3dv);
        case GL_DOUBLE_MAT4: return send<double>(uniform, numbers, 16, glUniformMatrix4dv);
        case GL_UNSIGNED_INT: return send<GLuint>(uniform, numbers, 1, glUniform1uiv);
        case GL_UNSIGNED_INT_VEC2: return send<GLuint>(uniform, numbers, 2, glUniform2uiv);
        case GL_UNSIGNED_INT_VEC3: return send<GLuint>(uniform, numbers, 3, glUniform3uiv);
        case GL_UNSIGNED_INT_VEC4: return send<GLuint>(uniform, numbers, 4, glUniform4uiv);
        case GL_BOOL_VEC2:
        case GL_INT_VEC2: return send<GLint>(uniform, numbers, 2, glUniform2iv);
        case GL_BOOL_VEC3:
        case GL_INT_VEC3: return send<GLint>(uniform, numbers, 3, glUniform3iv);
        case GL_BOOL_VEC4:
        case GL_INT_VEC4: return send<GLint>(uniform, numbers, 4, glUniform4iv);
        default: return send<GLint>(uniform, numbers, 1, glUniform1iv);  // Also every kind of sampler.
    }
}

void setUniforms(std::span<const ActiveUniform> uniforms, const State& state) {
    for (const ActiveUniform& uniform : uniforms) {
        if (const UniformBase* given = valueIn(state.uniforms, std::string_view(uniform.name))) {
            setUniform(uniform, numbersIn<std::int32_t, std::uint32_t, float, double, Vec2f, Vec3f, Vec4f, Vec2i, Vec3i,
                                          Vec4i, Vec2ui, Vec3ui, Vec4ui, Matrix>(*given));
        } else if (uniform.length == 1) {
            setUniform(uniform, uniform.initialValue);
        }
    }
}

void setBuiltInUniforms(std::span<const ActiveUniform> uniforms, const State& state, const BuiltInValues& values) {
    for (const ActiveUniform& uniform : uniforms) {
        if (uniform.builtIn != nullptr && valueIn(state.uniforms, std::string_view(uniform.name)) == nullptr)
            setUniform(uniform, uniform.builtIn(values));
    }
}

}  // namespace osgserial::gl
