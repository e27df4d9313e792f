#pragma once

#include <osgserial/core/math.h>
#include <osgserial/scene/array.h>
#include <osgserial/scene/callback.h>
#include <osgserial/scene/uniform_type.h>

#include <cstdint>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// The value of the shader variable that has this object's name.
struct UniformBase : Object {};

/// A uniform of any GLSL type.
struct Uniform : UniformBase {
    UniformType type = UniformType::Undefined;
    std::uint32_t elementCount = 0;  ///< The length of a GLSL array; 1 for a single value.
    /// The components of all elements, in a FloatArray, DoubleArray, IntArray or UIntArray. Booleans and samplers are
    /// ints. May be null.
    Ref<Array> elements;
    Ref<UniformCallback> updateCallback;
    Ref<UniformCallback> eventCallback;
};

/// A uniform whose class gives its type. Only OpenSceneGraph 3.7 reads these.
template <class T>
struct UniformOf : UniformBase {
    T value{};
};

using IntUniform = UniformOf<std::int32_t>;
using UIntUniform = UniformOf<std::uint32_t>;
using FloatUniform = UniformOf<float>;
using Vec2Uniform = UniformOf<Vec2f>;
using Vec3Uniform = UniformOf<Vec3f>;
using Vec4Uniform = UniformOf<Vec4f>;
struct MatrixfUniform : UniformOf<Matrix> {};
struct MatrixdUniform : UniformOf<Matrix> {};

/// As UniformOf, for a GLSL array.
template <class T>
struct ArrayUniformOf : UniformBase {
    std::vector<T> elements;
};

using IntArrayUniform = ArrayUniformOf<std::int32_t>;
using UIntArrayUniform = ArrayUniformOf<std::uint32_t>;
using FloatArrayUniform = ArrayUniformOf<float>;
using DoubleArrayUniform = ArrayUniformOf<double>;
using Vec2ArrayUniform = ArrayUniformOf<Vec2f>;
using Vec3ArrayUniform = ArrayUniformOf<Vec3f>;
using Vec4ArrayUniform = ArrayUniformOf<Vec4f>;
using Vec2iArrayUniform = ArrayUniformOf<Vec2i>;
using Vec3iArrayUniform = ArrayUniformOf<Vec3i>;
using Vec4iArrayUniform = ArrayUniformOf<Vec4i>;
using Vec2uiArrayUniform = ArrayUniformOf<Vec2ui>;
using Vec3uiArrayUniform = ArrayUniformOf<Vec3ui>;
using Vec4uiArrayUniform = ArrayUniformOf<Vec4ui>;
struct MatrixfArrayUniform : ArrayUniformOf<Matrix> {};
struct MatrixdArrayUniform : ArrayUniformOf<Matrix> {};

}  // namespace osgserial
#pragma GCC visibility pop
