#include "viewer/ui/picture_cache.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <utility>

#include "viewer/model/over_limit.h"
#include "viewer/ui/window.h"

namespace osgserial::viewer {
namespace {

void copyPixels(const Framebuffer& source, const Vec2i& size, GLuint target, const Vec2i& corner) {
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source.name());
    glBlitFramebuffer(0, 0, size.x, size.y, corner.x, corner.y, corner.x + size.x, corner.y + size.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void clearTo(const Vec4f& color) {
    const GLfloat parts[] = {color.x, color.y, color.z, color.w};
    glClearBufferfv(GL_COLOR, 0, parts);
}

}  // namespace

bool PictureCache::isOutdated() const {
    return pageArrivals_ != preview_.pageArrivals() ||
           std::ranges::any_of(statistics_, &FrameStatistics::needsAnotherFrame);
}

bool PictureCache::update() {
    constexpr double slowestFluentFrame = 1.0 / 50;
    constexpr double slowestToImprove = 0.25;
    constexpr double secondsToComeToRest = 0.2;
    Subject subject{preview_.generation(), preview_.grid(), {}, preview_.settings};
    for (std::size_t pane = 0; pane < preview_.panes().size(); ++pane) subject.views.push_back(preview_.viewOf(pane));
    if (subject == subject_ && !isOutdated()) {
        if (isRough() && Window::now() > timeOfChange_ + secondsToComeToRest) redraw(true);
        return false;
    }
    if (!shown_ || subject.grid != subject_.grid) {
        roughPane_.reset();
        smoothPane_.reset();
        shown_ = makeFramebuffer(subject.grid.size().x, subject.grid.size().y, 1);
        shown_->bind();
        glClear(GL_COLOR_BUFFER_BIT);
    }
    const bool isFirstFrame = subject.generation != subject_.generation;
    subject_ = std::move(subject);
    redraw(!isFirstFrame && smoothSeconds_ < slowestFluentFrame);
    // A scene's first frame also loads it into OpenGL.
    isWorthImproving_ = roughSeconds_ < slowestToImprove * (isFirstFrame ? 4 : 1);
    timeOfChange_ = Window::now();
    return true;
}

void PictureCache::redraw(bool isSmooth) {
    const PaneGrid& grid = subject_.grid;
    std::unique_ptr<Framebuffer>& target = isSmooth ? smoothPane_ : roughPane_;
    if (!target) target = makeFramebuffer(grid.paneSize().x, grid.paneSize().y, isSmooth ? 4 : 1);
    const double start = Window::now();
    const std::vector<Pane>& panes = preview_.panes();
    FrameSettings settings = subject_.settings;
    pageArrivals_ = preview_.pageArrivals();
    statistics_.assign(panes.size(), {});
    refusals_.assign(panes.size(), {});
    for (std::size_t pane = 0; pane < panes.size(); ++pane) {
        settings.moreViewportsFollow = !preview_.isLastOfItsRenderer(pane);
        target->bind();
        refusals_[pane] =
            refusalOf([&] { statistics_[pane] = panes[pane].renderer->draw(subject_.views[pane], settings); });
        if (!refusals_[pane].empty()) clearTo(settings.background);
        const Vec2i corner = grid.cornerOf(pane);
        copyPixels(*target, grid.paneSize(), shown_->name(), {corner.x, grid.size().y - corner.y - grid.paneSize().y});
    }
    glFinish();
    isSmooth_ = isSmooth;
    (isSmooth ? smoothSeconds_ : roughSeconds_) = Window::now() - start;
}

Ref<Image> PictureCache::finePicture() {
    update();
    if (!isSmooth_) redraw(true);
    for (const std::string& refusal : refusals_) {
        if (!refusal.empty()) throw Error(ErrorCode::LimitExceeded, refusal);
    }
    return shown_->read();
}

void PictureCache::copyToWindow(const Vec2i& corner) const {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    copyPixels(*shown_, subject_.grid.size(), 0, corner);
}

}  // namespace osgserial::viewer
