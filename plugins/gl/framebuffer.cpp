#include "framebuffer.h"

#include <osgserial/core/error.h>

#include <algorithm>

namespace osgserial::gl {

GlFramebuffer::GlFramebuffer(int width, int height, int samples)
    : width_(width), height_(height), isMultisampled_(samples > 1) {
    GLint mostSamples = 0, longestSide = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &mostSamples);
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &longestSide);
    glGenFramebuffers(1, &name_);
    bind();
    glGenRenderbuffers(2, storage_.data());
    const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, isMultisampled_ ? std::min(samples, mostSamples) : 0, format,
                                         width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(storage_[0], GL_RGB8, GL_COLOR_ATTACHMENT0);
    attach(storage_[1], GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
    release();
    const bool isTooLong = std::max(width, height) > longestSide;
    throw Error(ErrorCode::Unsupported,
                "OpenGL cannot hold a picture of " + std::to_string(width) + "x" + std::to_string(height) +
                    (isTooLong ? "; a side can have " + std::to_string(longestSide) + " pixels at most"
                               : "; try a smaller one, or fewer samples"));
}

void GlFramebuffer::release() {
    glDeleteFramebuffers(1, &name_);
    glDeleteRenderbuffers(2, storage_.data());
}

Ref<Image> GlFramebuffer::read() const {
    if (isMultisampled_) {
        const GlFramebuffer averaged(width_, height_, 1);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, name_);
        glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        return averaged.read();
    }
    auto image = make<Image>();
    image->width = width_;
    image->height = height_;
    image->depth = 1;
    image->pixelFormat = image->internalTextureFormat = GlEnum::Rgba;
    image->dataType = GlEnum::UnsignedByte;
    image->packing = 1;
    image->data.resize(std::size_t{4} * glEnum(width_) * glEnum(height_));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, name_);
    glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, image->data.data());
    return image;
}

}  // namespace osgserial::gl
