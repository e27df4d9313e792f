#pragma once

#include <osgserial/core/image.h>

#include "drawing/opengl.h"

namespace osgserial::gl {

/// Opaque colour, depth and stencil buffers to draw into. It is bound when it is made.
class Framebuffer {
public:
    /// Throws Error if the driver cannot hold that size.
    Framebuffer(int width, int height, int samples);
    Framebuffer(const Framebuffer&) = delete;
    Framebuffer& operator=(const Framebuffer&) = delete;
    ~Framebuffer() { release(); }

    GLuint name() const { return name_; }
    void bind() const { glBindFramebuffer(GL_FRAMEBUFFER, name_); }
    /// RGBA bytes, with the samples of each pixel averaged.
    Ref<Image> read() const;

private:
    void release();

    int width_, height_;
    bool isMultisampled_;
    GLuint name_ = 0;
    std::array<GLuint, 2> storage_{};
};

}  // namespace osgserial::gl
