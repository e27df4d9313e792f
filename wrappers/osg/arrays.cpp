// The 32 array classes.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/array.h>

#include "osg/array_lines.h"
#include "osg/families.h"

namespace osgserial {
namespace {

constexpr auto bindings = names<Array::Binding>({
    {"BIND_UNDEFINED", Array::Binding::Undefined},
    {"BIND_OFF", Array::Binding::Off},
    {"BIND_OVERALL", Array::Binding::Overall},
    {"BIND_PER_PRIMITIVE_SET", Array::Binding::PerPrimitiveSet},
    {"BIND_PER_VERTEX", Array::Binding::PerVertex},
});

OSGSERIAL_WRAPPER(arrayWrapper, Array, "osg::Array", "osg::Object osg::BufferData(147+) osg::Array",
    OSGSERIAL_ENUM(Binding, binding, bindings),
    OSGSERIAL_BOOL(Normalize, normalize),
    OSGSERIAL_BOOL(PreserveDataType, preserveDataType));

#define OSGSERIAL_ARRAY_WRAPPER(variable, Class) \
    OSGSERIAL_WRAPPER(variable, Class, "osg::" #Class, "osg::Object osg::BufferData(147+) osg::Array osg::" #Class, \
        OSGSERIAL_VECTOR(vector, elements, elementsPerLine<Class::Element>))

OSGSERIAL_ARRAY_WRAPPER(byteArray, ByteArray);
OSGSERIAL_ARRAY_WRAPPER(ubyteArray, UByteArray);
OSGSERIAL_ARRAY_WRAPPER(shortArray, ShortArray);
OSGSERIAL_ARRAY_WRAPPER(ushortArray, UShortArray);
OSGSERIAL_ARRAY_WRAPPER(intArray, IntArray);
OSGSERIAL_ARRAY_WRAPPER(uintArray, UIntArray);
OSGSERIAL_ARRAY_WRAPPER(floatArray, FloatArray);
OSGSERIAL_ARRAY_WRAPPER(doubleArray, DoubleArray);
OSGSERIAL_ARRAY_WRAPPER(vec2bArray, Vec2bArray);
OSGSERIAL_ARRAY_WRAPPER(vec2ubArray, Vec2ubArray);
OSGSERIAL_ARRAY_WRAPPER(vec2sArray, Vec2sArray);
OSGSERIAL_ARRAY_WRAPPER(vec2usArray, Vec2usArray);
OSGSERIAL_ARRAY_WRAPPER(vec2iArray, Vec2iArray);
OSGSERIAL_ARRAY_WRAPPER(vec2uiArray, Vec2uiArray);
OSGSERIAL_ARRAY_WRAPPER(vec2Array, Vec2Array);
OSGSERIAL_ARRAY_WRAPPER(vec2dArray, Vec2dArray);
OSGSERIAL_ARRAY_WRAPPER(vec3bArray, Vec3bArray);
OSGSERIAL_ARRAY_WRAPPER(vec3ubArray, Vec3ubArray);
OSGSERIAL_ARRAY_WRAPPER(vec3sArray, Vec3sArray);
OSGSERIAL_ARRAY_WRAPPER(vec3usArray, Vec3usArray);
OSGSERIAL_ARRAY_WRAPPER(vec3iArray, Vec3iArray);
OSGSERIAL_ARRAY_WRAPPER(vec3uiArray, Vec3uiArray);
OSGSERIAL_ARRAY_WRAPPER(vec3Array, Vec3Array);
OSGSERIAL_ARRAY_WRAPPER(vec3dArray, Vec3dArray);
OSGSERIAL_ARRAY_WRAPPER(vec4bArray, Vec4bArray);
OSGSERIAL_ARRAY_WRAPPER(vec4ubArray, Vec4ubArray);
OSGSERIAL_ARRAY_WRAPPER(vec4sArray, Vec4sArray);
OSGSERIAL_ARRAY_WRAPPER(vec4usArray, Vec4usArray);
OSGSERIAL_ARRAY_WRAPPER(vec4iArray, Vec4iArray);
OSGSERIAL_ARRAY_WRAPPER(vec4uiArray, Vec4uiArray);
OSGSERIAL_ARRAY_WRAPPER(vec4Array, Vec4Array);
OSGSERIAL_ARRAY_WRAPPER(vec4dArray, Vec4dArray);

}  // namespace

void addArrayWrappers(Registry& registry) {
    registry.add(arrayWrapper);
    registry.add({byteArray, ubyteArray, shortArray, ushortArray, intArray, uintArray, floatArray, doubleArray});
    registry.add({vec2bArray, vec2ubArray, vec2sArray, vec2usArray, vec2iArray, vec2uiArray, vec2Array, vec2dArray});
    registry.add({vec3bArray, vec3ubArray, vec3sArray, vec3usArray, vec3iArray, vec3uiArray, vec3Array, vec3dArray});
    registry.add({vec4bArray, vec4ubArray, vec4sArray, vec4usArray, vec4iArray, vec4uiArray, vec4Array, vec4dArray});
}

}  // namespace osgserial
