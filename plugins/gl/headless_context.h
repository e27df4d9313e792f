#pragma once

namespace osgserial::gl {

/// An OpenGL compatibility context that needs no display. It has no framebuffer of its own.
class HeadlessContext {
public:
    /// Throws Error.
    HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

    /// Returns whether it could.
    bool makeCurrent() const;

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace osgserial::gl
