#pragma once

#include <osgserial/rendering/picking.h>

#include <atomic>
#include <memory>
#include <optional>

#include "common/view_request.h"
#include "viewer/model/ground_guard.h"
#include "viewer/model/measuring_tool.h"
#include "viewer/model/navigator.h"
#include "viewer/model/pane_grid.h"
#include "viewer/model/scene_tree.h"
#include "viewer/model/solids.h"

namespace osgserial::viewer {

/// One part of the picture.
struct Pane {
    SceneFiles files;
    std::shared_ptr<Renderer> renderer;  ///< Panes that share one follow each other.
    std::string title = {};
    /// It looks from there at what the camera looks at. Without one, it is the camera's own view.
    std::optional<OrbitCamera::Side> side = {};
};

/// Where the scene was clicked on.
struct PickedPoint {
    Vec3d point;
    std::string file;
    const Place* place = nullptr;
};

/// What the picture shows: the open files in their panes, from where, and at what time. It draws nothing.
class Preview {
public:
    /// All must outlive this. `onPageArrival` is called from other threads.
    Preview(const Registry& registry, const Workspace& workspace, SceneTree& tree, MessageLog& log,
            const cli::ViewRequest& request, std::function<void()> onPageArrival);

    /// After the tree has been given the workspace's files.
    void showFiles();
    /// Chooses the view, the time and the amount of detail that suit a new scene.
    void startAfresh();
    /// Brings the settings and the renderers up to date with the picture's size, the time and the edits of the tree.
    void update(const Vec2i& pixels);
    /// Rises whenever there are new renderers.
    unsigned generation() const { return generation_; }
    /// Rises whenever there is a page that the next picture may show.
    unsigned pageArrivals() const { return pageArrivals_; }

    /// The type of scene manager; empty lets the renderer choose.
    const std::string& manager() const { return manager_; }
    void setManager(std::string type);
    /// Between off and the mode that the command line chose.
    void toggleLighting();
    /// Returns whether they now show; empty if there is no terrain.
    std::optional<bool> flipHoles();

    cli::ViewLayout layout() const { return layout_; }
    void setLayout(cli::ViewLayout layout);
    const std::vector<Pane>& panes() const { return panes_; }
    bool isLastOfItsRenderer(std::size_t pane) const {
        return pane + 1 == panes_.size() || panes_[pane + 1].renderer != panes_[pane].renderer;
    }
    const PaneGrid& grid() const { return grid_; }
    View viewOf(std::size_t pane) const;
    /// Lets `change` move the camera as it is seen in that pane.
    void moveIn(std::size_t pane, const std::function<void(OrbitCamera&)>& change);

    /// Puts the camera there, even underground.
    void placeCamera(const View& view);
    /// Whether a survey or a terrain is open.
    bool hasGround() const { return hasGround_; }
    /// Only the trackball is kept there. After a move, advanceTo() sees to it.
    void keepAboveGround();
    /// Of the coordinates that all files are shown in.
    const SceneMap& map() const { return map_; }
    void faceNorth();

    void goHome();
    void frameAll();
    void frameSelection();
    std::optional<Pick> pick(const Vec2d& pixel);
    /// Null selects nothing.
    void select(const Pick* pick);
    /// Null once something else is selected.
    const PickedPoint* picked() const {
        return picked_.place && picked_.place == tree_.selection() ? &picked_ : nullptr;
    }
    /// Adds the point that shows there, if any, to those that are measured.
    void measureAt(const Vec2d& pixel);
    Figures measurement() const { return measuring.figures(map_, navigator.levelCamera().view().up); }
    std::optional<OrientedBox> boxOfSelection(std::size_t pane) const;
    /// Of the meshes in view: the `most` that look largest.
    std::vector<OrientedBox> boxesInSight(std::size_t pane, std::size_t most) const;

    /// Whether the picture depends on the time.
    bool isAnimated() const;
    /// Lets time pass, up to that reading of a clock.
    void advanceTo(double now);
    /// Whether the picture changes while time passes.
    bool isMoving() const { return isRunning() || navigator.isBusy(); }
    /// Those of all panes. Which of them play is in `settings`.
    const std::vector<ClipSummary>& clips() const { return clips_; }
    bool isPlaying(const std::string& clip) const;
    /// Alone and from its start, or with `keepsOthers` added to the blend or taken from it.
    void chooseClip(const std::string& name, bool keepsOthers);
    /// From its start.
    void play(CameraPath path);

    Timeline timeline;
    Navigator navigator;
    FrameSettings settings;
    MeasuringTool measuring;
    bool showsTinyNodes = true;
    bool showsScaleBar = false;
    bool staysAboveGround = true;

private:
    bool isRunning() const { return isAnimated() && !timeline.isPaused; }
    std::shared_ptr<Renderer> rendererOf(const SceneFiles& files);
    void arrangePanes(const std::shared_ptr<Renderer>& ofAllFiles);
    void measureAnimation();
    void findPlace();
    std::optional<Contact> castAtGround(const Ray& ray);
    BoundingBoxd bounds() const;

    const Workspace& workspace_;
    SceneTree& tree_;
    MessageLog& log_;
    const cli::Showing& showing_;
    std::function<void()> onPageArrival_;
    std::atomic<unsigned> pageArrivals_ = 0;
    std::string manager_;
    cli::ViewLayout layout_;
    Solids solids_;
    SceneMap map_;
    bool hasGround_ = false;
    GroundGuard guard_;
    PickedPoint picked_;
    std::vector<Pane> panes_;
    PaneGrid grid_;
    std::unordered_set<const Node*> unmaskedNodes_;
    unsigned generation_ = 0;
    std::vector<ClipSummary> clips_;
    double animationLength_ = 0;
    OrientedBox boxOfPagedNode_;
    std::optional<double> clock_;
};

}  // namespace osgserial::viewer
