// Primitive sets that draw from a buffer of commands, and those buffers.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/indirect_draw.h>

#include "osg/families.h"

namespace osgserial {
namespace {

constexpr auto arrayCommands = [](auto& io, auto& commands) {
    io.list(commands, [&](auto& command) {
        io.items(command.count, command.instanceCount, command.first, command.baseInstance);
    });
};

constexpr auto elementCommands = [](auto& io, auto& commands) {
    io.list(commands, [&](auto& command) {
        io.items(command.count, command.instanceCount, command.firstIndex, command.baseVertex, command.baseInstance);
    });
};

OSGSERIAL_WRAPPER(arrayCommandsWrapper, IndirectCommandDrawArrays, "osg::IndirectCommandDrawArrays",
    "osg::Object osg::BufferData(147+) osg::IndirectCommandDrawArrays");

OSGSERIAL_WRAPPER(defaultArrayCommandsWrapper, DefaultIndirectCommandDrawArrays,
    "osg::DefaultIndirectCommandDrawArrays",
    "osg::Object osg::BufferData osg::IndirectCommandDrawArrays osg::DefaultIndirectCommandDrawArrays",
    OSGSERIAL_USER(DACommands, commands, arrayCommands));

OSGSERIAL_WRAPPER(elementCommandsWrapper, IndirectCommandDrawElements, "osg::IndirectCommandDrawElements",
    "osg::Object osg::BufferData(147+) osg::IndirectCommandDrawElements");

OSGSERIAL_WRAPPER(defaultElementCommandsWrapper, DefaultIndirectCommandDrawElements,
    "osg::DefaultIndirectCommandDrawElements",
    "osg::Object osg::BufferData(147+) osg::IndirectCommandDrawElements osg::DefaultIndirectCommandDrawElements",
    OSGSERIAL_USER(DECommands, commands, elementCommands));

OSGSERIAL_WRAPPER(arraysIndirectWrapper, DrawArraysIndirect, "osg::DrawArraysIndirect",
    "osg::Object osg::BufferData osg::PrimitiveSet osg::DrawArraysIndirect",
    OSGSERIAL_OBJECT(IndirectCommandArray, commandArray),
    OSGSERIAL_UINT(FirstCommandToDraw, firstCommandToDraw),
    OSGSERIAL_INT(Stride, stride));

OSGSERIAL_WRAPPER(multiArraysIndirectWrapper, MultiDrawArraysIndirect, "osg::MultiDrawArraysIndirect",
    "osg::Object osg::BufferData osg::PrimitiveSet osg::DrawArraysIndirect osg::MultiDrawArraysIndirect",
    OSGSERIAL_UINT(NumCommandsToDraw, numCommandsToDraw));

OSGSERIAL_WRAPPER(drawElementsWrapper, DrawElementsIndirect, "osg::DrawElementsIndirect",
    "osg::Object osg::BufferData osg::PrimitiveSet osg::DrawElementsIndirect",
    OSGSERIAL_OBJECT(IndirectCommandArray, commandArray),
    OSGSERIAL_UINT(FirstCommandToDraw, firstCommandToDraw),
    OSGSERIAL_INT(Stride, stride));

OSGSERIAL_WRAPPER(drawUByteWrapper, DrawElementsIndirectUByte, "osg::DrawElementsIndirectUByte",
    "osg::Object osg::BufferData osg::PrimitiveSet osg::DrawElementsIndirect osg::DrawElementsIndirectUByte",
    OSGSERIAL_VECTOR(vector, indices, 4));

OSGSERIAL_WRAPPER(drawUShortWrapper, DrawElementsIndirectUShort, "osg::DrawElementsIndirectUShort",
    "osg::Object osg::BufferData osg::PrimitiveSet osg::DrawElementsIndirect osg::DrawElementsIndirectUShort",
    OSGSERIAL_VECTOR(vector, indices, 4));

OSGSERIAL_WRAPPER(drawUIntWrapper, DrawElementsIndirectUInt, "osg::DrawElementsIndirectUInt",
    "osg::Object osg::BufferData osg::PrimitiveSet osg::DrawElementsIndirect osg::DrawElementsIndirectUInt",
    OSGSERIAL_VECTOR(vector, indices, 4));

OSGSERIAL_WRAPPER(multiDrawUByteWrapper, MultiDrawElementsIndirectUByte, "osg::MultiDrawElementsIndirectUByte",
    "osg::Object osg::BufferData osg::PrimitiveSet osg::DrawElementsIndirect osg::DrawElementsIndirectUByte "
    "osg::MultiDrawElementsIndirectUByte",
    OSGSERIAL_UINT(NumCommandsToDraw, numCommandsToDraw));

OSGSERIAL_WRAPPER(multiDrawUShortWrapper, MultiDrawElementsIndirectUShort, "osg::MultiDrawElementsIndirectUShort",
    "osg::Object osg::BufferData osg::PrimitiveSet osg::DrawElementsIndirect osg::DrawElementsIndirectUShort "
    "osg::MultiDrawElementsIndirectUShort",
    OSGSERIAL_UINT(NumCommandsToDraw, numCommandsToDraw));

OSGSERIAL_WRAPPER(multiDrawUIntWrapper, MultiDrawElementsIndirectUInt, "osg::MultiDrawElementsIndirectUInt",
    "osg::Object osg::BufferData osg::PrimitiveSet osg::DrawElementsIndirect osg::DrawElementsIndirectUInt "
    "osg::MultiDrawElementsIndirectUInt",
    OSGSERIAL_UINT(NumCommandsToDraw, numCommandsToDraw));

}  // namespace

void addIndirectDrawWrappers(Registry& registry) {
    registry.add({arrayCommandsWrapper, defaultArrayCommandsWrapper, elementCommandsWrapper,
                  defaultElementCommandsWrapper, arraysIndirectWrapper, multiArraysIndirectWrapper, drawElementsWrapper,
                  drawUByteWrapper, drawUShortWrapper, drawUIntWrapper, multiDrawUByteWrapper, multiDrawUShortWrapper,
                  multiDrawUIntWrapper});
}

}  // namespace osgserial
