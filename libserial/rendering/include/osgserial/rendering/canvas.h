#pragma once

#include <osgserial/rendering/camera.h>
#include <osgserial/rendering/renderer.h>

#include <array>
#include <future>
#include <memory>

#pragma GCC visibility push(default)
namespace osgserial {

class GlContext;

struct RenderOptions {
    CameraOptions camera = {};
    FrameSettings frame = {.width = 800, .height = 600, .smallestFeature = 0};
    int samples = 4;  ///< To a pixel, or as many as the driver has.
};

struct Picture {
    Ref<Image> image;  ///< RGBA bytes with no padding, bottom row first. Colours are not multiplied by alpha.
    FrameStatistics statistics;
};

/// Draws any number of pictures with no display, in an OpenGL context of its own. Use it from one thread.
///
///     Canvas canvas;
///     canvas.show(sceneSourceOf(registry, readDocument(registry, "fair.osgb")));
///     RenderOptions options;
///     for (; options.frame.time < 10; options.frame.time += 0.04) keep(canvas.render(options).image);
class Canvas {
public:
    /// OpenGL starts in the background, so make the canvas before reading the scene. Throws Error.
    Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    /// In the place of the scene before.
    void show(SceneSource source);
    /// That of the scene which is shown, for its clips and for picking.
    Renderer& renderer() const;
    BoundingBoxd bounds() const { return renderer().bounds(); }

    /// Places the camera and draws. Throws Error if OpenGL cannot start or cannot hold the size, or if a file that the
    /// picture needs is locked or not authentic.
    Picture render(const RenderOptions& options = {});
    /// The same from exactly this view.
    Picture draw(const View& view, const FrameSettings& settings, int samples);

    /// Gives the source's onWarning the reason, if no picture of this scene has shown anything.
    void warnIfBlank() const;

private:
    Picture drawOpaque(const View& view, const FrameSettings& settings, int samples);
    void dropScene();

    std::shared_future<std::unique_ptr<GlContext>> startingContext_;
    const GlContext* context_ = nullptr;  ///< Null before the first picture.
    std::unique_ptr<Framebuffer> target_;
    std::array<int, 3> targetFormat_{};
    std::unique_ptr<Renderer> renderer_;
    std::shared_ptr<Sources> sources_;
    std::function<void(const Warning&)> onWarning_;
    bool hasDrawn_ = false;
    bool hasLeftOutSmallNodes_ = false;
};

}  // namespace osgserial
#pragma GCC visibility pop
