// Drawables, and the shapes that they stand for.

#include <osgserial/scene/behaviour.h>
#include <osgserial/scene/shape.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

void geometryFields(Fields& io, Geometry& geometry) {
    drawableFields(io, geometry);
    meshFields(io, geometry);
}

void shapeDrawableFields(Fields& io, ShapeDrawable& drawable) {
    drawableFields(io, drawable);
    io.field("color", drawable.color);
    io.object(drawable.tessellationHints);
}

void tessellationFields(Fields& io, TessellationHints& hints) {
    objectFields(io, hints);
    io.field("detailRatio", hints.detailRatio);
    io.line("createFaces", {hints.createFrontFace, hints.createBackFace});
    io.field("createNormals", hints.createNormals);
    io.field("createTextureCoords", hints.createTextureCoords);
    io.line("createParts", {hints.createTop, hints.createBody, hints.createBottom});
}

void sphereFields(Fields& io, Sphere& sphere) {
    objectFields(io, sphere);
    io.field("Center", sphere.center);
    io.field("Radius", sphere.radius);
}

void boxFields(Fields& io, Box& box) {
    objectFields(io, box);
    io.field("Center", box.center);
    io.field("HalfLengths", box.halfLengths);
    io.field("Rotation", box.rotation);
}

constexpr auto roundSolidFields = [](Fields& io, auto& solid) {
    objectFields(io, solid);
    io.field("Center", solid.center);
    io.field("Radius", solid.radius);
    io.field("Height", solid.height);
    io.field("Rotation", solid.rotation);
};

void heightFieldFields(Fields& io, HeightField& field) {
    objectFields(io, field);
    io.field("Origin", field.origin);
    io.field("XInterval", field.xInterval);
    io.field("YInterval", field.yInterval);
    io.field("SkirtHeight", field.skirtHeight);
    io.field("BorderWidth", field.borderWidth);
    io.field("Rotation", field.rotation);
    io.line("NumColumnsAndRows", {field.size.columns, field.size.rows});

    if (io.isReading() && !field.heights) field.heights = make<FloatArray>();
    const Ref<FloatArray> heights = as<FloatArray>(field.heights);
    if (heights && io.numbers("Heights", {}, heights->elements)) io.holds(field.heights);
    const std::uint64_t points = std::uint64_t{field.size.columns} * field.size.rows;
    const std::size_t count = heights ? heights->elements.size() : 0;
    if (io.isComplete() && count != points) {
        io.fail("there are " + std::to_string(count) + " heights for " + std::to_string(points) + " points");
    }
}

void compositeShapeFields(Fields& io, CompositeShape& composite) {
    objectFields(io, composite);
    if (io.isReading()) io.object(composite.shape, "Shape");  // OpenSceneGraph would draw it as one more child.
    io.objects(composite.children);
}

}  // namespace

// The format is older than the drawables that are nodes.
void drawableFields(Fields& io, Drawable& drawable) {
    objectFields(io, drawable);
    io.object(drawable.stateSet);
    io.object(drawable.shape);
    if (auto culling = as<ClusterCullingCallback>(drawable.cullCallback); io.object(culling))
        io.set(drawable.cullCallback, culling);
    BoundingBoxd box = drawable.initialBox.value_or(BoundingBoxd());
    if (io.fieldIf(drawable.initialBox.has_value(), "initialBound", single(box))) io.set(drawable.initialBox, box);
    io.fieldIf(!drawable.supportsDisplayList, "supportsDisplayList", drawable.supportsDisplayList);
    io.field("useDisplayList", drawable.useDisplayList);
    io.field("useVertexBufferObjects", drawable.useVertexBufferObjects);
}

Family drawableClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<Geometry, geometryFields>("Geometry"),
        classOf<ShapeDrawable, shapeDrawableFields>("ShapeDrawable"),
        classOf<TessellationHints, tessellationFields>("TessellationHints"),
        classOf<Sphere, sphereFields>("Sphere"),
        classOf<Box, boxFields>("Box"),
        classOf<Cone, roundSolidFields>("Cone"),
        classOf<Cylinder, roundSolidFields>("Cylinder"),
        classOf<Capsule, roundSolidFields>("Capsule"),
        classOf<HeightField, heightFieldFields>("HeightField"),
        classOf<HeightField, heightFieldFields>("Grid"),
        classOf<CompositeShape, compositeShapeFields>("CompositeShape"),
    };
    return classes;
}

}  // namespace osgserial::legacy
