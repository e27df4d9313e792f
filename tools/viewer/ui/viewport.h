#pragma once

#include <osgserial/core/image.h>

#include <optional>

#include "viewer/model/surface_probe.h"
#include "viewer/ui/overlays.h"
#include "viewer/ui/picture_cache.h"

namespace osgserial::viewer {

/// The picture in the window: what the mouse does in it, and what is drawn over it.
class Viewport {
public:
    Viewport(Preview& preview, SceneTree& tree, MessageLog& log);

    /// As a widget that fills the width that is left.
    void show(float height);
    /// Brings the picture up to date, after a layout.
    void render();
    /// Clears the window, and copies the picture into it.
    void draw(const Vec2i& windowPixels) const;
    /// Whether the next frame will differ, even with no input.
    bool wantsFrame() const { return wantsPicture() || probe_.isWaiting(); }
    /// Without what is drawn over it.
    Ref<Image> picture() { return cache_.finePicture(); }

    /// Whether the pointer is on the picture, or has been since a button went down.
    bool hasPointer() const { return hasPointer_; }
    /// From the window's units to the picture's pixels.
    Vec2d pixelAt(const ImVec2& pointer) const;
    /// Empty unless the pointer is on the picture, with no button down.
    const std::optional<Vec2d>& pointedPixel() const { return pointedPixel_; }
    const SurfaceProbe& probe() const { return probe_; }
    void takeNextBackground();
    /// Of the latest picture; empty if no scene is paged.
    std::string pageStatus() const;
    /// Whether a scene manager culled the latest picture.
    bool hasManager() const { return !cache_.statistics().empty() && !cache_.statistics().front().manager.empty(); }

    bool showsBounds = false;
    bool showsOutlines = false;
    bool showsStatistics = false;

private:
    bool wantsPicture() const { return preview_.isMoving() || cache_.isRough() || cache_.isOutdated(); }
    PictureArea areaOf(std::size_t pane) const;
    /// Both return what a click would do, if the pointer is on the compass or the north arrow.
    std::function<void()> drawOver(std::size_t pane) const;
    std::function<void()> drawMapOver(std::size_t pane) const;
    std::size_t paneUnder(const ImVec2& pointer) const { return preview_.grid().paneAt(pixelAt(pointer)); }
    bool looksAroundIn(std::size_t pane) const;
    void followDrag();
    void followWheel();
    void followClick(const std::function<void()>& control);

    Preview& preview_;
    SceneTree& tree_;
    MessageLog& log_;
    PictureCache cache_;
    SurfaceProbe probe_;
    PictureArea area_;
    std::optional<Vec2d> pointedPixel_;
    std::vector<std::vector<OrientedBox>> boxesInSight_;  ///< For each pane.
    std::vector<std::vector<DebugOutline>> outlines_;     ///< For each pane.
    unsigned generationOfOutlines_ = 0;
    std::optional<Vec2d> pixelOfLastZoom_;
    std::size_t draggedPane_ = 0;
    bool hasPointer_ = false;
    std::size_t background_ = 0;
};

}  // namespace osgserial::viewer
