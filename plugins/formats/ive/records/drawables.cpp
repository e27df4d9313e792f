// Meshes, their primitive sets, and shapes.

#include <osgserial/scene/array_slot.h>
#include <osgserial/scene/behaviour.h>
#include <osgserial/scene/state_set.h>

#include "parts.h"

namespace osgserial::ive {
namespace {

using Attribute = Geometry::Attribute;
using Binding = Array::Binding;

constexpr auto drawableFields = [](Reader& in, Drawable& drawable) {
    in(opt(drawable.stateSet), opt(unshared<ClusterCullingCallback>(drawable.cullCallback)),
       since(10, opt(single(drawable.initialBox))), drawable.supportsDisplayList, drawable.useDisplayList,
       drawable.useVertexBufferObjects);
    if (!drawable.supportsDisplayList) drawable.useDisplayList = false;
};

Binding readBinding(Reader& in) {
    constexpr Binding bindings[] = {Binding::Off, Binding::Overall, Binding::PerPrimitive, Binding::PerPrimitiveSet,
                                    Binding::PerVertex};
    const auto number = in.get<std::uint8_t>();
    if (number >= std::size(bindings)) in.fail("binding " + std::to_string(number) + " does not exist");
    return bindings[number];
}

void readAttribute(Reader& in, Geometry& geometry, Attribute attribute, std::uint32_t unit = 0) {
    Geometry::OldStyleUse use{attribute, unit, nullptr, Binding::PerVertex};
    Ref<Array> array;
    if (attribute == Attribute::VertexAttrib) {
        use.binding = readBinding(in);
        in(stored<bool>(use.normalize), opt(array));
    } else if (in.get<bool>()) {
        if (attribute != Attribute::Vertex && attribute != Attribute::TexCoord) use.binding = readBinding(in);
        constexpr std::uint8_t vec3Type = 7;
        array = in.arrayOfType(attribute == Attribute::Normal && in.version() < 13 ? vec3Type : in.get<std::uint8_t>());
    }
    in(opt(use.indices));
    if (!array && use.indices) in.lose("indices without an array", geometry.name);
    if (!array) return;
    array->binding = use.binding;
    array->normalize = use.normalize != 0;
    arraySlot(geometry, attribute, unit) = std::move(array);
    if (use.indices || use.binding == Binding::PerPrimitive) geometry.oldStyleUses.push_back(std::move(use));
}

constexpr auto geometryFields = [](Reader& in, Geometry& geometry) {
    in(geometry.primitiveSets);
    for (const Attribute attribute :
         {Attribute::Vertex, Attribute::Normal, Attribute::Color, Attribute::SecondaryColor, Attribute::FogCoord})
        readAttribute(in, geometry, attribute);
    for (const Attribute attribute : {Attribute::TexCoord, Attribute::VertexAttrib}) {
        const std::uint32_t units = in.takeCount();
        for (std::uint32_t unit = 0; unit < units; ++unit) readAttribute(in, geometry, attribute, unit);
    }
};

constexpr auto shapeDrawableFields = [](Reader& in, ShapeDrawable& drawable) {
    in.version() >= 4 ? in.base<Drawable>(drawable) : in.base<Object>(drawable);
    in(drawable.color, opt(drawable.shape));
};

constexpr auto elementFields = [](Reader& in, auto& draw) { in(draw.indices); };

constexpr auto roundShapeFields = [](Reader& in, auto& shape) {
    in(shape.center, shape.radius, shape.height, single(shape.rotation));
};

constexpr auto heightFieldFields = [](Reader& in, HeightField& field) {
    readGrid(in, field);
    field.heights = make<FloatArray>(in.get<std::vector<float>>(), Binding::Undefined);
};

}  // namespace

void readGrid(Reader& in, HeightField& field) {
    in(field.size.columns, field.size.rows, field.origin, field.xInterval, field.yInterval, single(field.rotation),
       field.skirtHeight, field.borderWidth);
}

Family drawableRecords() {
    static constexpr Record records[] = {
        baseRecord<Drawable>(0x1000, "osg::Drawable").with(drawableFields),
        record<Geometry, Drawable>(0x1001, "osg::Geometry").with(geometryFields),
        record<ShapeDrawable, void>(0x1002, "osg::ShapeDrawable").with(shapeDrawableFields),
        baseRecord<PrimitiveSet>(0x10000, "osg::PrimitiveSet").with([](Reader& in, PrimitiveSet& set) {
            in(since(38, set.numInstances), set.mode);
        }),
        record<DrawArrays, PrimitiveSet>(0x10001, "osg::DrawArrays").with([](Reader& in, DrawArrays& draw) {
            in(draw.first, draw.count);
        }),
        record<DrawArrayLengths, PrimitiveSet>(0x10002, "osg::DrawArrayLengths")
            .with([](Reader& in, DrawArrayLengths& draw) { in(draw.first, draw.lengths); }),
        record<DrawElementsUShort, PrimitiveSet>(0x10003, "osg::DrawElementsUShort").with(elementFields),
        record<DrawElementsUInt, PrimitiveSet>(0x10004, "osg::DrawElementsUInt").with(elementFields),
        record<DrawElementsUByte, PrimitiveSet>(0x10005, "osg::DrawElementsUByte").with(elementFields),
        record<Sphere>(0x2001, "osg::Sphere").with([](Reader& in, Sphere& sphere) {
            in(sphere.center, sphere.radius);
        }),
        record<Box>(0x2002, "osg::Box").with([](Reader& in, Box& box) {
            in(box.center, box.halfLengths, single(box.rotation));
        }),
        record<Cone>(0x2004, "osg::Cone").with(roundShapeFields),
        record<Cylinder>(0x2005, "osg::Cylinder").with(roundShapeFields),
        record<Capsule>(0x2006, "osg::Capsule").with(roundShapeFields),
        record<HeightField>(0x2007, "osg::HeightField").with(heightFieldFields),
    };
    return records;
}

}  // namespace osgserial::ive
