#include "viewer/ui/picture_cache.h"

#include <utility>

#include "viewer/ui/window.h"

namespace osgserial::viewer {

bool PictureCache::update(gl::Renderer& renderer, const View& view, const gl::FrameSettings& settings) {
    constexpr double slowestFluentFrame = 1.0 / 50;
    constexpr double slowestToImprove = 0.25;
    constexpr double secondsToComeToRest = 0.2;
    if (view == view_ && settings == settings_) {
        if (isRough() && Window::now() > timeOfChange_ + secondsToComeToRest) redraw(renderer, true);
        return false;
    }
    if (!shown_ || settings.width != settings_.width || settings.height != settings_.height) {
        multisampled_.reset();
        shown_.emplace(settings.width, settings.height, 1);
    }
    const bool isFirstFrame = !std::exchange(view_, view);
    settings_ = settings;
    redraw(renderer, !isFirstFrame && smoothSeconds_ < slowestFluentFrame);
    // A scene's first frame also loads it into OpenGL.
    isWorthImproving_ = roughSeconds_ < slowestToImprove * (isFirstFrame ? 4 : 1);
    timeOfChange_ = Window::now();
    return true;
}

void PictureCache::redraw(gl::Renderer& renderer, bool isSmooth) {
    constexpr int samples = 4;
    if (isSmooth && !multisampled_) multisampled_.emplace(settings_.width, settings_.height, samples);
    const double start = Window::now();
    (isSmooth ? multisampled_ : shown_)->bind();
    statistics_ = renderer.draw(*view_, settings_);
    if (isSmooth) copy(*multisampled_, shown_->name(), {});
    glFinish();
    isSmooth_ = isSmooth;
    (isSmooth ? smoothSeconds_ : roughSeconds_) = Window::now() - start;
}

Ref<Image> PictureCache::finePicture(gl::Renderer& renderer, const View& view, const gl::FrameSettings& settings) {
    update(renderer, view, settings);
    if (!isSmooth_) redraw(renderer, true);
    return shown_->read();
}

void PictureCache::copy(const gl::Framebuffer& source, GLuint target, const Vec2i& corner) const {
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source.name());
    glBlitFramebuffer(0, 0, settings_.width, settings_.height, corner.x, corner.y, corner.x + settings_.width,
                      corner.y + settings_.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void PictureCache::copyToWindow(const Vec2i& corner) const {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    copy(*shown_, 0, corner);
}

}  // namespace osgserial::viewer
