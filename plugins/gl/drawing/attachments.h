#pragma once

#include "collecting/draw_list.h"
#include "drawing/textures.h"

namespace osgserial::gl {

/// What the attachment asks for, or else what suits its component.
Textures::Format formatOf(const Camera::Attachment& attachment);

/// A framebuffer that is bound for as long as it lives. It has depth and stencil buffers even if none is attached.
class AttachedFramebuffer {
public:
    /// `size` is for the buffers that are no textures.
    AttachedFramebuffer(const std::vector<Camera::Attachment>& attachments, const Vec2i& size, Textures& textures);
    AttachedFramebuffer(const AttachedFramebuffer&) = delete;
    AttachedFramebuffer& operator=(const AttachedFramebuffer&) = delete;
    ~AttachedFramebuffer();

    bool isComplete() const { return isComplete_; }

private:
    void attachBuffer(GLenum point, GLenum format, const Vec2i& size);

    GLint outerDrawn_ = 0;
    GLint outerRead_ = 0;
    GLuint name_ = 0;
    std::vector<GLuint> buffers_;
    bool isComplete_ = false;
};

/// The pixels of an attached image, from the bound framebuffer.
Ref<Image> readAttachment(const Camera::Attachment& attachment, const WindowArea<GLint>& area);

}  // namespace osgserial::gl
