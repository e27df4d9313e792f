#pragma once

#include <cmath>
#include <optional>

#include "gl/framebuffer.h"
#include "gl/renderer.h"

namespace osgserial::viewer {

/// The latest picture of the scene, so that the panels stay quick however slow the scene is. Where smooth edges are
/// slow, a picture gets them only once it has stopped changing.
class PictureCache {
public:
    /// Returns whether the picture shows something new.
    bool update(gl::Renderer& renderer, const View& view, const gl::FrameSettings& settings);
    void forget() { view_.reset(); }
    /// Whether a later update() will improve the picture.
    bool isRough() const { return !isSmooth_ && isWorthImproving_; }
    /// With smooth edges, whatever they cost.
    Ref<Image> finePicture(gl::Renderer& renderer, const View& view, const gl::FrameSettings& settings);

    /// `corner` is the lower left one, in pixels.
    void copyToWindow(const Vec2i& corner) const;

    const gl::FrameStatistics& statistics() const { return statistics_; }
    double secondsToDraw() const { return isSmooth_ ? smoothSeconds_ : roughSeconds_; }

private:
    void redraw(gl::Renderer& renderer, bool isSmooth);
    void copy(const gl::Framebuffer& source, GLuint target, const Vec2i& corner) const;

    std::optional<gl::Framebuffer> shown_;
    std::optional<gl::Framebuffer> multisampled_;
    std::optional<View> view_;
    gl::FrameSettings settings_;
    gl::FrameStatistics statistics_;
    bool isSmooth_ = false;
    bool isWorthImproving_ = false;
    double roughSeconds_ = 0;
    double smoothSeconds_ = HUGE_VAL;
    double timeOfChange_ = 0;
};

}  // namespace osgserial::viewer
