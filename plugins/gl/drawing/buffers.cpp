#include "drawing/buffers.h"

#include <osgserial/core/error.h>
#include <osgserial/scene/array.h>

namespace osgserial::gl {
namespace {

struct BufferObject {
    BufferObject() { glGenBuffers(1, &name); }
    BufferObject(const BufferObject&) = delete;
    BufferObject& operator=(const BufferObject&) = delete;
    ~BufferObject() { glDeleteBuffers(1, &name); }

    GLuint name = 0;
};

BufferRange newBuffer(const void* data, std::size_t size) {
    const auto buffer = std::make_shared<BufferObject>();
    glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    takeErrors();
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(size), data, GL_STATIC_DRAW);
    if (takeErrors()) throw Error(ErrorCode::OutOfMemory, "OpenGL has no room for the scene's vertices");
    return {buffer->name, 0, size, buffer};
}

}  // namespace

ByteView bytesOf(const ArrayView& view) {
    return {static_cast<const std::uint8_t*>(view.data), view.size * view.width * sizeOf(view.type)};
}

BufferRange Buffers::store(ByteView bytes) {
    constexpr std::size_t alignment = 16;
    if (bytes.size() > sharedSize_ / 8) return newBuffer(bytes.data(), bytes.size());

    const std::size_t room = (bytes.size() / alignment + 1) * alignment;
    if (room > spare_.size) spare_ = newBuffer(nullptr, sharedSize_);
    BufferRange range{spare_.buffer, spare_.offset, bytes.size(), spare_.owner};
    glBindBuffer(GL_ARRAY_BUFFER, range.buffer);
    glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(range.offset), std::ssize(bytes), bytes.data());
    spare_.offset += room;
    spare_.size -= room;
    return range;
}

BufferRange Buffers::holding(const BufferData* data) {
    const auto [known, isNew] = wholeBuffers_.try_emplace(data);
    if (!isNew) return known->second;
    ByteView bytes;
    if (const std::optional<ArrayView> view = viewOf(dynamic_cast<const Array*>(data))) bytes = bytesOf(*view);
    const auto* image = dynamic_cast<const Image*>(data);
    if (image != nullptr && image->storage == Image::Storage::Pixels) bytes = image->data;
    if (!bytes.empty()) known->second = newBuffer(bytes.data(), bytes.size());
    return known->second;
}

}  // namespace osgserial::gl
