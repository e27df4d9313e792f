#pragma once

// All that the `gl` module offers. The library itself links no OpenGL.

#include <osgserial/rendering/renderer.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// An OpenGL context that needs no display, and has no framebuffer of its own.
class GlContext {
public:
    virtual ~GlContext() = default;
    /// Returns whether it could.
    virtual bool makeCurrent() const = 0;
};

class GlModule {
public:
    virtual ~GlModule() = default;
    virtual std::unique_ptr<GlContext> makeContext() const = 0;
    virtual std::unique_ptr<Renderer> makeRenderer(SceneSource source) const = 0;
    virtual std::unique_ptr<Framebuffer> makeFramebuffer(int width, int height, int samples) const = 0;
};

/// Loads the module on first use. Throws Error.
const GlModule& glModule();

}  // namespace osgserial
#pragma GCC visibility pop
