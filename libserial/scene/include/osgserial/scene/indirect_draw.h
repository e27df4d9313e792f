#pragma once

// Primitive sets whose draw calls OpenGL reads from a buffer of commands.

#include <osgserial/scene/primitive_set.h>

#include <cstdint>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// The base of the command buffers for DrawArraysIndirect.
struct IndirectCommandDrawArrays : BufferData {};

struct DefaultIndirectCommandDrawArrays : IndirectCommandDrawArrays {
    struct Command {
        std::uint32_t count = 0;
        std::uint32_t instanceCount = 1;
        std::uint32_t first = 0;
        std::uint32_t baseInstance = 0;
        bool operator==(const Command&) const = default;
    };

    std::vector<Command> commands;
};

/// The base of the command buffers for DrawElementsIndirect.
struct IndirectCommandDrawElements : BufferData {};

struct DefaultIndirectCommandDrawElements : IndirectCommandDrawElements {
    struct Command {
        std::uint32_t count = 0;
        std::uint32_t instanceCount = 1;
        std::uint32_t firstIndex = 0;
        std::uint32_t baseVertex = 0;  ///< Added to every index.
        std::uint32_t baseInstance = 0;
        bool operator==(const Command&) const = default;
    };

    std::vector<Command> commands;
};

/// Draws the run of vertices that one command names.
struct DrawArraysIndirect : PrimitiveSet {
    Ref<IndirectCommandDrawArrays> commandArray;
    std::uint32_t firstCommandToDraw = 0;
    std::int32_t stride = 0;  ///< Bytes from command to command; 0 if they are packed.
};

struct MultiDrawArraysIndirect : DrawArraysIndirect {
    std::uint32_t numCommandsToDraw = 0;  ///< 0 draws all from the first on.
};

/// Draws the run of indices that one command names. They are in the DrawElementsIndirectOf<Index> that it really is.
struct DrawElementsIndirect : PrimitiveSet {
    Ref<IndirectCommandDrawElements> commandArray;
    std::uint32_t firstCommandToDraw = 0;
    std::int32_t stride = 0;  ///< Bytes from command to command; 0 if they are packed.
};

template <class Index>
struct DrawElementsIndirectOf : DrawElementsIndirect {
    std::vector<Index> indices;
};

template <class Index>
struct MultiDrawElementsIndirectOf : DrawElementsIndirectOf<Index> {
    std::uint32_t numCommandsToDraw = 0;  ///< 0 draws all from the first on.
};

using DrawElementsIndirectUByte = DrawElementsIndirectOf<std::uint8_t>;
using DrawElementsIndirectUShort = DrawElementsIndirectOf<std::uint16_t>;
using DrawElementsIndirectUInt = DrawElementsIndirectOf<std::uint32_t>;

using MultiDrawElementsIndirectUByte = MultiDrawElementsIndirectOf<std::uint8_t>;
using MultiDrawElementsIndirectUShort = MultiDrawElementsIndirectOf<std::uint16_t>;
using MultiDrawElementsIndirectUInt = MultiDrawElementsIndirectOf<std::uint32_t>;

}  // namespace osgserial
#pragma GCC visibility pop
