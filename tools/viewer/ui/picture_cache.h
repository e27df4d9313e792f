#pragma once

#include <cmath>
#include <memory>

#include "viewer/model/preview.h"

namespace osgserial::viewer {

/// The latest picture of all panes, so that the panels stay quick however slow the scene is. Where smooth edges are
/// slow, a picture gets them only once it has stopped changing.
class PictureCache {
public:
    explicit PictureCache(const Preview& preview) : preview_(preview) {}

    /// Returns whether the picture shows something new.
    bool update();
    /// Whether a later update() will improve the picture.
    bool isRough() const { return !isSmooth_ && isWorthImproving_; }
    /// Whether pages have come or gone since it was drawn.
    bool isOutdated() const;
    /// With smooth edges, whatever they cost. Throws Error if a pane is refused.
    Ref<Image> finePicture();

    /// `corner` is the lower left one, in pixels.
    void copyToWindow(const Vec2i& corner) const;

    /// One for each pane of the latest picture.
    const std::vector<FrameStatistics>& statistics() const { return statistics_; }
    /// One for each pane: why a limit has left it empty, or an empty string.
    const std::vector<std::string>& refusals() const { return refusals_; }
    double secondsToDraw() const { return isSmooth_ ? smoothSeconds_ : roughSeconds_; }

private:
    /// All that the picture depends on.
    struct Subject {
        unsigned generation = 0;
        PaneGrid grid = PaneGrid();
        std::vector<View> views = {};
        FrameSettings settings = {};
        bool operator==(const Subject&) const = default;
    };

    void redraw(bool isSmooth);

    const Preview& preview_;
    Subject subject_;
    std::unique_ptr<Framebuffer> shown_;
    std::unique_ptr<Framebuffer> roughPane_;
    std::unique_ptr<Framebuffer> smoothPane_;
    std::vector<FrameStatistics> statistics_;
    std::vector<std::string> refusals_;
    unsigned pageArrivals_ = 0;
    bool isSmooth_ = false;
    bool isWorthImproving_ = false;
    double roughSeconds_ = 0;
    double smoothSeconds_ = HUGE_VAL;
    double timeOfChange_ = 0;
};

}  // namespace osgserial::viewer
