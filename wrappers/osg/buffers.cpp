// Buffer objects, and the base of the data that they hold.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/buffer.h>

#include "blank_objects.h"
#include "osg/families.h"

namespace osgserial {
namespace {

OSGSERIAL_WRAPPER(bufferObjectWrapper, BufferObject, "osg::BufferObject", "osg::Object osg::BufferObject",
    OSGSERIAL_GLENUM(Target, target),
    OSGSERIAL_GLENUM(Usage, usage),
    OSGSERIAL_BOOL(CopyDataAndReleaseGLBufferObject, copyDataAndReleaseGlBufferObject),
    OSGSERIAL_HEX_UINT(MappingBitfield, mappingBitfield).since(201));

OSGSERIAL_WRAPPER(vertexBufferWrapper, VertexBufferObject, "osg::VertexBufferObject",
    "osg::Object osg::BufferObject osg::VertexBufferObject");

OSGSERIAL_WRAPPER(elementBufferWrapper, ElementBufferObject, "osg::ElementBufferObject",
    "osg::Object osg::BufferObject osg::ElementBufferObject");

OSGSERIAL_WRAPPER(drawIndirectBufferWrapper, DrawIndirectBufferObject, "osg::DrawIndirectBufferObject",
    "osg::Object osg::BufferObject osg::DrawIndirectBufferObject");

OSGSERIAL_WRAPPER(bufferDataWrapper, BufferData, "osg::BufferData", "osg::Object osg::BufferData",
    OSGSERIAL_OBJECT(BufferObject, bufferObject).since(147).lostIf<hasBufferSettings>());

}  // namespace

void addBufferWrappers(Registry& registry) {
    registry.add(
        {bufferObjectWrapper, vertexBufferWrapper, elementBufferWrapper, drawIndirectBufferWrapper, bufferDataWrapper});
}

}  // namespace osgserial
