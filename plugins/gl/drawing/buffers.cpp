#include "gl/drawing/buffers.h"

#include <osgserial/core/error.h>
#include <osgserial/scene/array.h>

namespace osgserial::gl {

ByteView bytesOf(const ArrayView& view) {
    return {static_cast<const std::uint8_t*>(view.data), view.size * view.width * sizeOf(view.type)};
}

Buffers::~Buffers() {
    if (!buffers_.empty()) glDeleteBuffers(static_cast<GLsizei>(buffers_.size()), buffers_.data());
}

GLuint Buffers::add(const void* data, std::size_t size) {
    glGenBuffers(1, &buffers_.emplace_back());
    glBindBuffer(GL_ARRAY_BUFFER, buffers_.back());
    takeErrors();
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(size), data, GL_STATIC_DRAW);
    if (takeErrors()) throw Error(ErrorCode::OutOfMemory, "OpenGL has no room for the scene's vertices");
    return buffers_.back();
}

BufferRange Buffers::store(ByteView bytes) {
    constexpr std::size_t sharedSize = 1 << 20, alignment = 16;
    if (bytes.size() > sharedSize / 8) return {add(bytes.data(), bytes.size()), 0, bytes.size()};

    const std::size_t room = (bytes.size() / alignment + 1) * alignment;
    if (room > spare_.size) spare_ = {add(nullptr, sharedSize), 0, sharedSize};
    const BufferRange range{spare_.buffer, spare_.offset, bytes.size()};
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
    if (!bytes.empty()) known->second = {add(bytes.data(), bytes.size()), 0, bytes.size()};
    return known->second;
}

}  // namespace osgserial::gl
