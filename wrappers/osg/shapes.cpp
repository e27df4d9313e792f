// Shapes, and the drawable that shows one.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/shape.h>
#include <osgserial/wrappers/layouts.h>
#include "old_style.h"

#include "osg/families.h"

namespace osgserial {
namespace {

constexpr auto tessellationModes = names<TessellationHints::Mode>({
    {"USE_SHAPE_DEFAULTS", TessellationHints::Mode::UseShapeDefaults},
    {"USE_TARGET_NUM_FACES", TessellationHints::Mode::UseTargetNumFaces},
});

constexpr auto gridSize = [](auto& io, auto& size) { io.line(size.columns, size.rows); };
constexpr auto heightArray = [](auto& io, auto& array) { oldStyleArray(io, array); };
constexpr auto meshArray = [](auto& io, auto& array) { eitherStyleArray(io, array); };

OSGSERIAL_WRAPPER(shapeWrapper, Shape, "osg::Shape", "osg::Object osg::Shape");

OSGSERIAL_WRAPPER(sphereWrapper, Sphere, "osg::Sphere", "osg::Object osg::Shape osg::Sphere",
    OSGSERIAL_VEC3F(Center, center),
    OSGSERIAL_FLOAT(Radius, radius));

OSGSERIAL_WRAPPER(boxWrapper, Box, "osg::Box", "osg::Object osg::Shape osg::Box",
    OSGSERIAL_VEC3F(Center, center),
    OSGSERIAL_VEC3F(HalfLengths, halfLengths),
    OSGSERIAL_QUAT(Rotation, rotation));

OSGSERIAL_WRAPPER(coneWrapper, Cone, "osg::Cone", "osg::Object osg::Shape osg::Cone",
    OSGSERIAL_VEC3F(Center, center),
    OSGSERIAL_FLOAT(Radius, radius),
    OSGSERIAL_FLOAT(Height, height),
    OSGSERIAL_QUAT(Rotation, rotation));

OSGSERIAL_WRAPPER(cylinderWrapper, Cylinder, "osg::Cylinder", "osg::Object osg::Shape osg::Cylinder",
    OSGSERIAL_VEC3F(Center, center),
    OSGSERIAL_FLOAT(Radius, radius),
    OSGSERIAL_FLOAT(Height, height),
    OSGSERIAL_QUAT(Rotation, rotation));

OSGSERIAL_WRAPPER(capsuleWrapper, Capsule, "osg::Capsule", "osg::Object osg::Shape osg::Capsule",
    OSGSERIAL_VEC3F(Center, center),
    OSGSERIAL_FLOAT(Radius, radius),
    OSGSERIAL_FLOAT(Height, height),
    OSGSERIAL_QUAT(Rotation, rotation));

OSGSERIAL_WRAPPER(heightFieldWrapper, HeightField, "osg::HeightField", "osg::Object osg::Shape osg::HeightField",
    OSGSERIAL_USER(Area, size, gridSize).always(),
    OSGSERIAL_VEC3F(Origin, origin),
    OSGSERIAL_FLOAT(XInterval, xInterval),
    OSGSERIAL_FLOAT(YInterval, yInterval),
    OSGSERIAL_FLOAT(SkirtHeight, skirtHeight),
    OSGSERIAL_UINT(BorderWidth, borderWidth),
    OSGSERIAL_QUAT(Rotation, rotation),
    OSGSERIAL_USER(Heights, heights, heightArray));

OSGSERIAL_WRAPPER(triangleMeshWrapper, TriangleMesh, "osg::TriangleMesh", "osg::Object osg::Shape osg::TriangleMesh",
    OSGSERIAL_USER(Vertices, vertices, meshArray),
    OSGSERIAL_USER(Indices, indices, meshArray));

OSGSERIAL_WRAPPER(convexHullWrapper, ConvexHull, "osg::ConvexHull",
    "osg::Object osg::Shape osg::TriangleMesh osg::ConvexHull");

OSGSERIAL_WRAPPER(compositeShapeWrapper, CompositeShape, "osg::CompositeShape",
    "osg::Object osg::Shape osg::CompositeShape",
    OSGSERIAL_OBJECT(Shape, shape),
    OSGSERIAL_USER(Children, children, layouts::list));

OSGSERIAL_WRAPPER(tessellationHintsWrapper, TessellationHints, "osg::TessellationHints",
    "osg::Object osg::TessellationHints",
    OSGSERIAL_ENUM(TessellationMode, mode, tessellationModes),
    OSGSERIAL_FLOAT(DetailRatio, detailRatio),
    OSGSERIAL_UINT(TargetNumFaces, targetNumFaces),
    OSGSERIAL_BOOL(CreateFrontFace, createFrontFace),
    OSGSERIAL_BOOL(CreateBackFace, createBackFace),
    OSGSERIAL_BOOL(CreateNormals, createNormals),
    OSGSERIAL_BOOL(CreateTextureCoords, createTextureCoords),
    OSGSERIAL_BOOL(CreateTop, createTop),
    OSGSERIAL_BOOL(CreateBody, createBody),
    OSGSERIAL_BOOL(CreateBottom, createBottom));

OSGSERIAL_WRAPPER(shapeDrawableWrapper, ShapeDrawable, "osg::ShapeDrawable",
    "osg::Object osg::Node(154+) osg::Drawable osg::ShapeDrawable",
    OSGSERIAL_VEC4F(Color, color),
    OSGSERIAL_OBJECT(TessellationHints, tessellationHints));

}  // namespace

void addShapeWrappers(Registry& registry) {
    registry.add({shapeWrapper, sphereWrapper, boxWrapper, coneWrapper, cylinderWrapper, capsuleWrapper,
                  heightFieldWrapper, triangleMeshWrapper, convexHullWrapper, compositeShapeWrapper,
                  tessellationHintsWrapper, shapeDrawableWrapper});
}

}  // namespace osgserial
