#pragma once

#include <osgserial/core/image.h>

#include <memory>
#include <optional>

#include "viewer/model/probing.h"
#include "viewer/model/scene_tree.h"
#include "viewer/ui/overlays.h"
#include "viewer/ui/picture_cache.h"

namespace osgserial::viewer {

/// The picture of the scene: what the mouse does in it, and what is drawn over it.
class Viewport {
public:
    Viewport(SceneTree& tree, MessageLog& log);

    /// After the tree has been given the same files.
    void setScene(gl::SceneSource source);
    bool isAnimated() const { return renderer_->isAnimated(); }

    /// As a widget that fills the width that is left.
    void show(float height);
    /// Advances the time and brings the picture up to date, after a layout.
    void render();
    /// Clears the window, and copies the picture into it.
    void draw(const Vec2i& windowPixels) const;
    /// Whether the next frame will differ, even with no input.
    bool wantsFrame() const { return (isAnimated() && !isPaused) || cache_.isRough(); }
    /// Without what is drawn over it.
    Ref<Image> picture();

    /// Chooses the view and the amount of detail that suit a new scene.
    void startAfresh();
    void goHome() { camera.goHome(renderer_->bounds(), area_.aspect()); }
    void frameAll() { camera.frame(renderer_->bounds(), area_.aspect()); }
    void frameSelection();
    void takeNextBackground();

    OrbitCamera camera;
    gl::FrameSettings settings;
    bool showsTinyNodes = true;
    bool showsBounds = false;
    bool showsStatistics = false;
    bool isPaused = false;

private:
    void makeRenderer();
    /// Brings the settings and the renderer up to date with the size of the area and the edits of the tree.
    void followEdits();
    std::optional<Pick> pickUnderPointer();
    std::optional<PlacedBox> boxOfSelection() const;
    void followDrag();
    void followWheel();
    void followClick(const std::optional<Vec3d>& compassEnd);
    void showStatistics() const;

    SceneTree& tree_;
    MessageLog& log_;
    gl::SceneSource source_;
    std::unique_ptr<gl::Renderer> renderer_;
    PictureCache cache_;
    PictureArea area_;
    std::vector<PlacedBox> boxesInSight_;
    std::optional<PicturePoint> placeOfLastZoom_;
    double timeOfLastFrame_ = 0;
    bool wasPlaying_ = false;
    std::size_t background_ = 0;
};

}  // namespace osgserial::viewer
