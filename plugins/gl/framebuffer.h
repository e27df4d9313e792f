#pragma once

#include <osgserial/rendering/renderer.h>

#include "drawing/opengl.h"

namespace osgserial::gl {

/// Opaque colour, depth and stencil buffers to draw into. It is bound when it is made.
class GlFramebuffer final : public Framebuffer {
public:
    GlFramebuffer(int width, int height, int samples);
    GlFramebuffer(const GlFramebuffer&) = delete;
    GlFramebuffer& operator=(const GlFramebuffer&) = delete;
    ~GlFramebuffer() override { release(); }

    GLuint name() const override { return name_; }
    void bind() const override { glBindFramebuffer(GL_FRAMEBUFFER, name_); }
    Ref<Image> read() const override;

private:
    void release();

    int width_, height_;
    bool isMultisampled_;
    GLuint name_ = 0;
    std::array<GLuint, 2> storage_{};
};

}  // namespace osgserial::gl
