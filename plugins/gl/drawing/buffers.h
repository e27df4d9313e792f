#pragma once

#include <osgserial/core/image.h>
#include <osgserial/meaning/array_view.h>

#include <unordered_map>

#include "drawing/opengl.h"

namespace osgserial::gl {

struct BufferRange {
    GLuint buffer = 0;
    std::size_t offset = 0;
    std::size_t size = 0;
    std::shared_ptr<const void> owner = {};  ///< The buffer is deleted with the last range that has it.

    /// The offset, as OpenGL takes it.
    const void* pointer() const { return std::bit_cast<const void*>(offset); }
};

ByteView bytesOf(const ArrayView& view);

/// Makes buffer objects. Storing leaves GL_ARRAY_BUFFER bound to one of them.
class Buffers {
public:
    /// Small pieces share a buffer, since a scene may have a hundred thousand.
    BufferRange store(ByteView bytes);
    /// A buffer of its own for an array or for an image's pixels, as shaders need. Empty for anything else.
    BufferRange holding(const BufferData* data);
    void forget(const BufferData& data) { wholeBuffers_.erase(&data); }
    /// For scenes whose meshes come and go: a shared buffer stays until the last of its pieces has gone.
    void shareOnlySmallBuffers() { sharedSize_ = 16 << 10; }

private:
    std::size_t sharedSize_ = 1 << 20;
    BufferRange spare_;
    std::unordered_map<const BufferData*, BufferRange> wholeBuffers_;
};

}  // namespace osgserial::gl
