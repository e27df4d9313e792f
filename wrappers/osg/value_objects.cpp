// Named values, which applications keep among an object's user data.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/value_object.h>

#include "osg/families.h"

namespace osgserial {
namespace {

// These classes differ only in their name and in the field macro of their value.
#define OSGSERIAL_VALUE_OBJECT_WRAPPER(variable, Class, FIELD) \
    OSGSERIAL_WRAPPER(variable, Class, "osg::" #Class, "osg::Object osg::" #Class, FIELD(Value, value))

OSGSERIAL_VALUE_OBJECT_WRAPPER(boolValueWrapper, BoolValueObject, OSGSERIAL_BOOL);
OSGSERIAL_VALUE_OBJECT_WRAPPER(charValueWrapper, CharValueObject, OSGSERIAL_CHAR);
OSGSERIAL_VALUE_OBJECT_WRAPPER(ucharValueWrapper, UCharValueObject, OSGSERIAL_UCHAR);
OSGSERIAL_VALUE_OBJECT_WRAPPER(shortValueWrapper, ShortValueObject, OSGSERIAL_SHORT);
OSGSERIAL_VALUE_OBJECT_WRAPPER(ushortValueWrapper, UShortValueObject, OSGSERIAL_USHORT);
OSGSERIAL_VALUE_OBJECT_WRAPPER(intValueWrapper, IntValueObject, OSGSERIAL_INT);
OSGSERIAL_VALUE_OBJECT_WRAPPER(uintValueWrapper, UIntValueObject, OSGSERIAL_UINT);
OSGSERIAL_VALUE_OBJECT_WRAPPER(floatValueWrapper, FloatValueObject, OSGSERIAL_FLOAT);
OSGSERIAL_VALUE_OBJECT_WRAPPER(doubleValueWrapper, DoubleValueObject, OSGSERIAL_DOUBLE);
OSGSERIAL_VALUE_OBJECT_WRAPPER(stringValueWrapper, StringValueObject, OSGSERIAL_STRING);
OSGSERIAL_VALUE_OBJECT_WRAPPER(vec2fValueWrapper, Vec2fValueObject, OSGSERIAL_VEC2F);
OSGSERIAL_VALUE_OBJECT_WRAPPER(vec3fValueWrapper, Vec3fValueObject, OSGSERIAL_VEC3F);
OSGSERIAL_VALUE_OBJECT_WRAPPER(vec4fValueWrapper, Vec4fValueObject, OSGSERIAL_VEC4F);
OSGSERIAL_VALUE_OBJECT_WRAPPER(vec2dValueWrapper, Vec2dValueObject, OSGSERIAL_VEC2D);
OSGSERIAL_VALUE_OBJECT_WRAPPER(vec3dValueWrapper, Vec3dValueObject, OSGSERIAL_VEC3D);
OSGSERIAL_VALUE_OBJECT_WRAPPER(vec4dValueWrapper, Vec4dValueObject, OSGSERIAL_VEC4D);
OSGSERIAL_VALUE_OBJECT_WRAPPER(quatValueWrapper, QuatValueObject, OSGSERIAL_QUAT);
OSGSERIAL_VALUE_OBJECT_WRAPPER(planeValueWrapper, PlaneValueObject, OSGSERIAL_PLANE);
OSGSERIAL_VALUE_OBJECT_WRAPPER(matrixfValueWrapper, MatrixfValueObject, OSGSERIAL_MATRIX);
OSGSERIAL_VALUE_OBJECT_WRAPPER(matrixdValueWrapper, MatrixdValueObject, OSGSERIAL_MATRIX);

}  // namespace

void addValueObjectWrappers(Registry& registry) {
    registry.add({boolValueWrapper,  charValueWrapper,  ucharValueWrapper, shortValueWrapper,   ushortValueWrapper,
                  intValueWrapper,   uintValueWrapper,  floatValueWrapper, doubleValueWrapper,  stringValueWrapper,
                  vec2fValueWrapper, vec3fValueWrapper, vec4fValueWrapper, vec2dValueWrapper,   vec3dValueWrapper,
                  vec4dValueWrapper, quatValueWrapper,  planeValueWrapper, matrixfValueWrapper, matrixdValueWrapper});
}

}  // namespace osgserial
