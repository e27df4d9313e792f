#pragma once

#include "drawing/opengl.h"

namespace osgserial::gl {

/// The work that the driver has been given and has not done. Mesa's software driver keeps over 100 bytes for each such
/// triangle, and the textures of the frame with them, in memory that no budget would count.
class Backlog {
public:
    void keepShort() { isKeptShort_ = true; }

    void addTriangles(std::uint64_t count) {
        constexpr std::uint64_t mostTriangles = 16'000;
        triangles_ += count;
        if (triangles_ > mostTriangles) workOff();
    }

    /// Does nothing on a graphics card, which would stand idle.
    void workOff() {
        triangles_ = 0;
        if (!isKeptShort_) return;
        if (std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).starts_with("llvmpipe"))
            glFinish();
    }

private:
    bool isKeptShort_ = false;
    std::uint64_t triangles_ = 0;
};

}  // namespace osgserial::gl
