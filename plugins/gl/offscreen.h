#pragma once

// Drawing without a display, for programs that do not link OpenGL: `const auto canvas = gl::openCanvas();`

#include <osgserial/core/image.h>
#include <osgserial/core/module.h>

#include <memory>

#include "frame.h"

namespace osgserial::gl {

struct Picture {
    Ref<Image> image;  ///< RGBA bytes with no padding, bottom row first. Colours are not multiplied by alpha.
    FrameStatistics statistics;
};

/// An OpenGL context of its own, and one scene at a time. Use it from one thread.
class Canvas {
public:
    virtual ~Canvas() = default;

    virtual void show(SceneSource source) = 0;
    /// Of the scene that is shown; see Renderer::bounds().
    virtual BoundingBoxd bounds() const = 0;
    /// `samples` to a pixel, or as many as the driver has. Throws Error if OpenGL cannot start or cannot hold the size.
    virtual Picture draw(const View& view, const FrameSettings& settings, int samples) = 0;
};

class CanvasMaker {
public:
    virtual ~CanvasMaker() = default;
    virtual std::unique_ptr<Canvas> makeCanvas() const = 0;
};

/// OpenGL starts in the background, so open the canvas before reading the scene. Throws Error.
inline std::unique_ptr<Canvas> openCanvas() { return loadModule<CanvasMaker>("gl", "rendering").makeCanvas(); }

}  // namespace osgserial::gl
