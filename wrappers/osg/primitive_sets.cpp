#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/primitive_set.h>

#include "osg/families.h"

namespace osgserial {
namespace {

using Mode = PrimitiveSet::Mode;

constexpr auto modes = names<Mode>({
    {"POINTS", Mode::Points},
    {"LINES", Mode::Lines},
    {"LINE_LOOP", Mode::LineLoop},
    {"LINE_STRIP", Mode::LineStrip},
    {"TRIANGLES", Mode::Triangles},
    {"TRIANGLE_STRIP", Mode::TriangleStrip},
    {"TRIANGLE_FAN", Mode::TriangleFan},
    {"QUADS", Mode::Quads},
    {"QUAD_STRIP", Mode::QuadStrip},
    {"POLYGON", Mode::Polygon},
    {"LINES_ADJACENCY", Mode::LinesAdjacency},
    {"LINE_STRIP_ADJACENCY", Mode::LineStripAdjacency},
    {"TRIANGLES_ADJACENCY", Mode::TrianglesAdjacency},
    {"TRIANGLE_STRIP_ADJACENCY", Mode::TriangleStripAdjacency},
    {"PATCHES", Mode::Patches},
});

OSGSERIAL_WRAPPER(primitiveSetWrapper, PrimitiveSet, "osg::PrimitiveSet",
    "osg::Object osg::BufferData(147+) osg::PrimitiveSet",
    OSGSERIAL_INT(NumInstances, numInstances),
    OSGSERIAL_ENUM(Mode, mode, modes));

OSGSERIAL_WRAPPER(drawArraysWrapper, DrawArrays, "osg::DrawArrays",
    "osg::Object osg::BufferData(147+) osg::PrimitiveSet osg::DrawArrays",
    OSGSERIAL_INT(First, first),
    OSGSERIAL_INT(Count, count));

OSGSERIAL_WRAPPER(drawArrayLengthsWrapper, DrawArrayLengths, "osg::DrawArrayLengths",
    "osg::Object osg::BufferData(147+) osg::PrimitiveSet osg::DrawArrayLengths",
    OSGSERIAL_INT(First, first),
    OSGSERIAL_VECTOR(vector, lengths, 4));

OSGSERIAL_WRAPPER(multiDrawArraysWrapper, MultiDrawArrays, "osg::MultiDrawArrays",
    "osg::Object osg::BufferData osg::PrimitiveSet osg::MultiDrawArrays",
    OSGSERIAL_VECTOR(Firsts, firsts, 8),
    OSGSERIAL_VECTOR(Counts, counts, 8));

OSGSERIAL_WRAPPER(drawElementsUByteWrapper, DrawElementsUByte, "osg::DrawElementsUByte",
    "osg::Object osg::BufferData(147+) osg::PrimitiveSet osg::DrawElementsUByte",
    OSGSERIAL_VECTOR(vector, indices, 4));

OSGSERIAL_WRAPPER(drawElementsUShortWrapper, DrawElementsUShort, "osg::DrawElementsUShort",
    "osg::Object osg::BufferData(147+) osg::PrimitiveSet osg::DrawElementsUShort",
    OSGSERIAL_VECTOR(vector, indices, 4));

OSGSERIAL_WRAPPER(drawElementsUIntWrapper, DrawElementsUInt, "osg::DrawElementsUInt",
    "osg::Object osg::BufferData(147+) osg::PrimitiveSet osg::DrawElementsUInt",
    OSGSERIAL_VECTOR(vector, indices, 4));

}  // namespace

void addPrimitiveSetWrappers(Registry& registry) {
    registry.add({primitiveSetWrapper, drawArraysWrapper, drawArrayLengthsWrapper, multiDrawArraysWrapper,
                  drawElementsUByteWrapper, drawElementsUShortWrapper, drawElementsUIntWrapper});
}

}  // namespace osgserial
