#pragma once

// The kinds of BufferObject. Their base is in core/image.h.

#include <osgserial/core/image.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// Holds vertex attributes.
struct VertexBufferObject : BufferObject {};

/// Holds the indices of primitive sets.
struct ElementBufferObject : BufferObject {
    ElementBufferObject() { target = GlEnum{0x8893}; }  // GL_ELEMENT_ARRAY_BUFFER
};

/// Holds the commands of indirect draws.
struct DrawIndirectBufferObject : BufferObject {
    DrawIndirectBufferObject() { target = GlEnum{0x8F3F}; }  // GL_DRAW_INDIRECT_BUFFER
};

}  // namespace osgserial
#pragma GCC visibility pop
