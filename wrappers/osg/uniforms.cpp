// Uniforms: the general one, and the typed ones of OpenSceneGraph 3.7.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/uniform.h>
#include "old_style.h"

#include "osg/families.h"

namespace osgserial {
namespace {

constexpr auto uniformTypes = names<UniformType>({
    {"UNDEFINED", UniformType::Undefined},
    {"INT", UniformType::Int},
    {"UNSIGNED_INT", UniformType::UnsignedInt},
    {"FLOAT", UniformType::Float},
    {"DOUBLE", UniformType::Double},
    {"FLOAT_VEC2", UniformType::FloatVec2},
    {"FLOAT_VEC3", UniformType::FloatVec3},
    {"FLOAT_VEC4", UniformType::FloatVec4},
    {"INT_VEC2", UniformType::IntVec2},
    {"INT_VEC3", UniformType::IntVec3},
    {"INT_VEC4", UniformType::IntVec4},
    {"BOOL", UniformType::Bool},
    {"BOOL_VEC2", UniformType::BoolVec2},
    {"BOOL_VEC3", UniformType::BoolVec3},
    {"BOOL_VEC4", UniformType::BoolVec4},
    {"FLOAT_MAT2", UniformType::FloatMat2},
    {"FLOAT_MAT3", UniformType::FloatMat3},
    {"FLOAT_MAT4", UniformType::FloatMat4},
    {"SAMPLER_1D", UniformType::Sampler1D},
    {"SAMPLER_2D", UniformType::Sampler2D},
    {"SAMPLER_3D", UniformType::Sampler3D},
    {"SAMPLER_CUBE", UniformType::SamplerCube},
    {"SAMPLER_1D_SHADOW", UniformType::Sampler1DShadow},
    {"SAMPLER_2D_SHADOW", UniformType::Sampler2DShadow},
    {"SAMPLER_2D_RECT", UniformType::Sampler2DRect},
    {"SAMPLER_2D_RECT_SHADOW", UniformType::Sampler2DRectShadow},
    {"FLOAT_MAT2x3", UniformType::FloatMat2x3},
    {"FLOAT_MAT2x4", UniformType::FloatMat2x4},
    {"FLOAT_MAT3x2", UniformType::FloatMat3x2},
    {"FLOAT_MAT3x4", UniformType::FloatMat3x4},
    {"FLOAT_MAT4x2", UniformType::FloatMat4x2},
    {"FLOAT_MAT4x3", UniformType::FloatMat4x3},
    {"SAMPLER_1D_ARRAY", UniformType::Sampler1DArray},
    {"SAMPLER_2D_ARRAY", UniformType::Sampler2DArray},
    {"SAMPLER_BUFFER", UniformType::SamplerBuffer},
    {"SAMPLER_1D_ARRAY_SHADOW", UniformType::Sampler1DArrayShadow},
    {"SAMPLER_2D_ARRAY_SHADOW", UniformType::Sampler2DArrayShadow},
    {"SAMPLER_CUBE_SHADOW", UniformType::SamplerCubeShadow},
    {"UNSIGNED_INT_VEC2", UniformType::UnsignedIntVec2},
    {"UNSIGNED_INT_VEC3", UniformType::UnsignedIntVec3},
    {"UNSIGNED_INT_VEC4", UniformType::UnsignedIntVec4},
    {"INT_SAMPLER_1D", UniformType::IntSampler1D},
    {"INT_SAMPLER_2D", UniformType::IntSampler2D},
    {"INT_SAMPLER_3D", UniformType::IntSampler3D},
    {"INT_SAMPLER_CUBE", UniformType::IntSamplerCube},
    {"INT_SAMPLER_2D_RECT", UniformType::IntSampler2DRect},
    {"INT_SAMPLER_1D_ARRAY", UniformType::IntSampler1DArray},
    {"INT_SAMPLER_2D_ARRAY", UniformType::IntSampler2DArray},
    {"INT_SAMPLER_BUFFER", UniformType::IntSamplerBuffer},
    {"UNSIGNED_INT_SAMPLER_1D", UniformType::UnsignedIntSampler1D},
    {"UNSIGNED_INT_SAMPLER_2D", UniformType::UnsignedIntSampler2D},
    {"UNSIGNED_INT_SAMPLER_3D", UniformType::UnsignedIntSampler3D},
    {"UNSIGNED_INT_SAMPLER_CUBE", UniformType::UnsignedIntSamplerCube},
    {"UNSIGNED_INT_SAMPLER_2D_RECT", UniformType::UnsignedIntSampler2DRect},
    {"UNSIGNED_INT_SAMPLER_1D_ARRAY", UniformType::UnsignedIntSampler1DArray},
    {"UNSIGNED_INT_SAMPLER_2D_ARRAY", UniformType::UnsignedIntSampler2DArray},
    {"UNSIGNED_INT_SAMPLER_BUFFER", UniformType::UnsignedIntSamplerBuffer},
    {"DOUBLE_MAT2", UniformType::DoubleMat2},
    {"DOUBLE_MAT3", UniformType::DoubleMat3},
    {"DOUBLE_MAT4", UniformType::DoubleMat4},
    {"DOUBLE_MAT2x3", UniformType::DoubleMat2x3},
    {"DOUBLE_MAT2x4", UniformType::DoubleMat2x4},
    {"DOUBLE_MAT3x2", UniformType::DoubleMat3x2},
    {"DOUBLE_MAT3x4", UniformType::DoubleMat3x4},
    {"DOUBLE_MAT4x2", UniformType::DoubleMat4x2},
    {"DOUBLE_MAT4x3", UniformType::DoubleMat4x3},
    {"DOUBLE_VEC2", UniformType::DoubleVec2},
    {"DOUBLE_VEC3", UniformType::DoubleVec3},
    {"DOUBLE_VEC4", UniformType::DoubleVec4},
    {"SAMPLER_CUBE_MAP_ARRAY", UniformType::SamplerCubeMapArray},
    {"SAMPLER_CUBE_MAP_ARRAY_SHADOW", UniformType::SamplerCubeMapArrayShadow},
    {"INT_SAMPLER_CUBE_MAP_ARRAY", UniformType::IntSamplerCubeMapArray},
    {"UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY", UniformType::UnsignedIntSamplerCubeMapArray},
    {"IMAGE_1D", UniformType::Image1D},
    {"IMAGE_2D", UniformType::Image2D},
    {"IMAGE_3D", UniformType::Image3D},
    {"IMAGE_2D_RECT", UniformType::Image2DRect},
    {"IMAGE_CUBE", UniformType::ImageCube},
    {"IMAGE_BUFFER", UniformType::ImageBuffer},
    {"IMAGE_1D_ARRAY", UniformType::Image1DArray},
    {"IMAGE_2D_ARRAY", UniformType::Image2DArray},
    {"IMAGE_CUBE_MAP_ARRAY", UniformType::ImageCubeMapArray},
    {"IMAGE_2D_MULTISAMPLE", UniformType::Image2DMultisample},
    {"IMAGE_2D_MULTISAMPLE_ARRAY", UniformType::Image2DMultisampleArray},
    {"INT_IMAGE_1D", UniformType::IntImage1D},
    {"INT_IMAGE_2D", UniformType::IntImage2D},
    {"INT_IMAGE_3D", UniformType::IntImage3D},
    {"INT_IMAGE_2D_RECT", UniformType::IntImage2DRect},
    {"INT_IMAGE_CUBE", UniformType::IntImageCube},
    {"INT_IMAGE_BUFFER", UniformType::IntImageBuffer},
    {"INT_IMAGE_1D_ARRAY", UniformType::IntImage1DArray},
    {"INT_IMAGE_2D_ARRAY", UniformType::IntImage2DArray},
    {"INT_IMAGE_CUBE_MAP_ARRAY", UniformType::IntImageCubeMapArray},
    {"INT_IMAGE_2D_MULTISAMPLE", UniformType::IntImage2DMultisample},
    {"INT_IMAGE_2D_MULTISAMPLE_ARRAY", UniformType::IntImage2DMultisampleArray},
    {"UNSIGNED_INT_IMAGE_1D", UniformType::UnsignedIntImage1D},
    {"UNSIGNED_INT_IMAGE_2D", UniformType::UnsignedIntImage2D},
    {"UNSIGNED_INT_IMAGE_3D", UniformType::UnsignedIntImage3D},
    {"UNSIGNED_INT_IMAGE_2D_RECT", UniformType::UnsignedIntImage2DRect},
    {"UNSIGNED_INT_IMAGE_CUBE", UniformType::UnsignedIntImageCube},
    {"UNSIGNED_INT_IMAGE_BUFFER", UniformType::UnsignedIntImageBuffer},
    {"UNSIGNED_INT_IMAGE_1D_ARRAY", UniformType::UnsignedIntImage1DArray},
    {"UNSIGNED_INT_IMAGE_2D_ARRAY", UniformType::UnsignedIntImage2DArray},
    {"UNSIGNED_INT_IMAGE_CUBE_MAP_ARRAY", UniformType::UnsignedIntImageCubeMapArray},
    {"UNSIGNED_INT_IMAGE_2D_MULTISAMPLE", UniformType::UnsignedIntImage2DMultisample},
    {"UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY", UniformType::UnsignedIntImage2DMultisampleArray},
    {"SAMPLER_2D_MULTISAMPLE", UniformType::Sampler2DMultisample},
    {"INT_SAMPLER_2D_MULTISAMPLE", UniformType::IntSampler2DMultisample},
    {"UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE", UniformType::UnsignedIntSampler2DMultisample},
    {"SAMPLER_2D_MULTISAMPLE_ARRAY", UniformType::Sampler2DMultisampleArray},
    {"INT_SAMPLER_2D_MULTISAMPLE_ARRAY", UniformType::IntSampler2DMultisampleArray},
    {"UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY", UniformType::UnsignedIntSampler2DMultisampleArray},
});

constexpr auto elementArray = [](auto& io, auto& uniform) {
    if (io.flag(uniform.elements != nullptr)) oldStyleArray(io, uniform.elements);
};

FieldState elementArrayState(const Uniform& uniform) {
    return uniform.elements ? FieldState::Changed : FieldState::Default;
}

bool hasElements(const Uniform& uniform) { return uniform.elementCount > 0; }

OSGSERIAL_WRAPPER(uniformWrapper, Uniform, "osg::Uniform", "osg::Object osg::Uniform",
    OSGSERIAL_ENUM(Type, type, uniformTypes),
    OSGSERIAL_UINT(NumElements, elementCount),
    OSGSERIAL_USER_OF_OBJECT(Elements, elementArray, elementArrayState).writtenIf<hasElements>(),
    OSGSERIAL_OBJECT(UpdateCallback, updateCallback),
    OSGSERIAL_OBJECT(EventCallback, eventCallback));

OSGSERIAL_WRAPPER(intUniformWrapper, IntUniform, "osg::IntUniform", "osg::Object osg::IntUniform",
    OSGSERIAL_INT(Value, value));

OSGSERIAL_WRAPPER(uintUniformWrapper, UIntUniform, "osg::UIntUniform", "osg::Object osg::UIntUniform",
    OSGSERIAL_UINT(Value, value));

OSGSERIAL_WRAPPER(floatUniformWrapper, FloatUniform, "osg::FloatUniform", "osg::Object osg::FloatUniform",
    OSGSERIAL_FLOAT(Value, value));

OSGSERIAL_WRAPPER(vec2UniformWrapper, Vec2Uniform, "osg::Vec2Uniform", "osg::Object osg::Vec2Uniform",
    OSGSERIAL_VEC2F(Value, value));

OSGSERIAL_WRAPPER(vec3UniformWrapper, Vec3Uniform, "osg::Vec3Uniform", "osg::Object osg::Vec3Uniform",
    OSGSERIAL_VEC3F(Value, value));

OSGSERIAL_WRAPPER(vec4UniformWrapper, Vec4Uniform, "osg::Vec4Uniform", "osg::Object osg::Vec4Uniform",
    OSGSERIAL_VEC4F(Value, value));

OSGSERIAL_WRAPPER(matrixfUniformWrapper, MatrixfUniform, "osg::MatrixfUniform", "osg::Object osg::MatrixfUniform",
    OSGSERIAL_MATRIX(Value, value));

OSGSERIAL_WRAPPER(matrixdUniformWrapper, MatrixdUniform, "osg::MatrixdUniform", "osg::Object osg::MatrixdUniform",
    OSGSERIAL_MATRIX(Value, value));

OSGSERIAL_WRAPPER(intArrayUniformWrapper, IntArrayUniform, "osg::IntArrayUniform", "osg::Object osg::IntArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(uintArrayUniformWrapper, UIntArrayUniform, "osg::UIntArrayUniform",
    "osg::Object osg::UIntArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(floatArrayUniformWrapper, FloatArrayUniform, "osg::FloatArrayUniform",
    "osg::Object osg::FloatArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(doubleArrayUniformWrapper, DoubleArrayUniform, "osg::DoubleArrayUniform",
    "osg::Object osg::DoubleArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(vec2ArrayUniformWrapper, Vec2ArrayUniform, "osg::Vec2ArrayUniform",
    "osg::Object osg::Vec2ArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(vec3ArrayUniformWrapper, Vec3ArrayUniform, "osg::Vec3ArrayUniform",
    "osg::Object osg::Vec3ArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(vec4ArrayUniformWrapper, Vec4ArrayUniform, "osg::Vec4ArrayUniform",
    "osg::Object osg::Vec4ArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(vec2iArrayUniformWrapper, Vec2iArrayUniform, "osg::Vec2iArrayUniform",
    "osg::Object osg::Vec2iArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(vec3iArrayUniformWrapper, Vec3iArrayUniform, "osg::Vec3iArrayUniform",
    "osg::Object osg::Vec3iArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(vec4iArrayUniformWrapper, Vec4iArrayUniform, "osg::Vec4iArrayUniform",
    "osg::Object osg::Vec4iArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(vec2uiArrayUniformWrapper, Vec2uiArrayUniform, "osg::Vec2uiArrayUniform",
    "osg::Object osg::Vec2uiArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(vec3uiArrayUniformWrapper, Vec3uiArrayUniform, "osg::Vec3uiArrayUniform",
    "osg::Object osg::Vec3uiArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(vec4uiArrayUniformWrapper, Vec4uiArrayUniform, "osg::Vec4uiArrayUniform",
    "osg::Object osg::Vec4uiArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(matrixfArrayUniformWrapper, MatrixfArrayUniform, "osg::MatrixfArrayUniform",
    "osg::Object osg::MatrixfArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

OSGSERIAL_WRAPPER(matrixdArrayUniformWrapper, MatrixdArrayUniform, "osg::MatrixdArrayUniform",
    "osg::Object osg::MatrixdArrayUniform",
    OSGSERIAL_VECTOR(Array, elements, 1));

}  // namespace

void addUniformWrappers(Registry& registry) {
    registry.add({uniformWrapper, intUniformWrapper, uintUniformWrapper, floatUniformWrapper, vec2UniformWrapper,
                  vec3UniformWrapper, vec4UniformWrapper, matrixfUniformWrapper, matrixdUniformWrapper});
    registry.add({intArrayUniformWrapper, uintArrayUniformWrapper, floatArrayUniformWrapper, doubleArrayUniformWrapper,
                  vec2ArrayUniformWrapper, vec3ArrayUniformWrapper, vec4ArrayUniformWrapper, vec2iArrayUniformWrapper,
                  vec3iArrayUniformWrapper, vec4iArrayUniformWrapper, vec2uiArrayUniformWrapper,
                  vec3uiArrayUniformWrapper, vec4uiArrayUniformWrapper, matrixfArrayUniformWrapper,
                  matrixdArrayUniformWrapper});
}

}  // namespace osgserial
