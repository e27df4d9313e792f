#include "viewer/model/preview.h"

#include <osgserial/math/boxes.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <utility>

#include "viewer/model/ground.h"
#include "viewer/model/over_limit.h"
#include "viewer/model/picked_file.h"

namespace osgserial::viewer {

Preview::Preview(const Registry& registry, const Workspace& workspace, SceneTree& tree, MessageLog& log,
                 const cli::ViewRequest& request, std::function<void()> onPageArrival)
    : timeline{.time = request.showing.time.value_or(0), .isPaused = request.showing.time.has_value()},
      navigator(timeline,
                [this](const Vec3d& origin, const Vec3d& direction, double reach) {
                    return nothingIfRefused([&] {
                        return solids_.cast(*panes_.front().renderer, settings, navigator.view().fieldOfView,
                                            {origin, direction, reach});
                    });
                }),
      workspace_(workspace),
      tree_(tree),
      log_(log),
      showing_(request.showing),
      onPageArrival_(std::move(onPageArrival)),
      manager_(showing_.manager),
      layout_(request.layout),
      solids_(registry),
      guard_(
          [this](const Vec3d& origin, const Vec3d& direction, double reach) {
              return nothingIfRefused([&] { return castAtGround({origin, direction, reach}); });
          },
          [this](const View& view) {
              return nothingIfRefused(
                  [&] { return nearestGroundIn(*panes_.front().renderer, view, settings, tree_.files()); });
          }) {
    settings.waitsForPages = false;
    settings.lighting = showing_.lighting;
    navigator.grab().setFieldOfView(showing_.camera.fieldOfView);
    showFiles();
}

std::shared_ptr<Renderer> Preview::rendererOf(const SceneFiles& files) {
    SceneSource source = workspace_.sceneSource(files);
    source.unmaskedNodes = unmaskedNodes_;
    source.manager = manager_;
    source.memoryBudget = showing_.memory / (files.size() == 1 ? tree_.files().size() : 1);
    source.onPageArrival = [this] {
        ++pageArrivals_;
        onPageArrival_();
    };
    std::shared_ptr<Renderer> renderer;
    const std::string refusal = refusalOf([&] { renderer = makeRenderer(source); });
    if (renderer) return renderer;
    log_.fail(refusal);
    return makeRenderer({.root = make<Group>(), .registry = source.registry});
}

void Preview::showFiles() {
    unmaskedNodes_ = tree_.edits.unmaskedNodes;
    picked_ = {};
    arrangePanes(nullptr);
    findPlace();
}

void Preview::findPlace() {
    const SceneFiles& files = tree_.files();
    const auto placed = std::ranges::find_if(files, [](const auto& file) { return file->georeference.has_value(); });
    const std::optional<Georeference> place = placed != files.end() ? (*placed)->georeference : std::nullopt;
    if (place != map_.georeference()) measuring.points.clear();
    const BoundingBoxd box = bounds();
    map_ = SceneMap(place, isEmpty(box) ? Vec3d() : middleOf(box));
    for (const std::string& warning : map_.warnings()) log_.warn({warning, cli::inputName((*placed)->path)});

    const bool isPaged = std::ranges::any_of(panes_, [](const Pane& pane) { return pane.renderer->isPaged(); });
    hasGround_ = holdsGround(files, isPaged, box);
    guard_.forgetGround();
}

std::optional<Contact> Preview::castAtGround(const Ray& ray) {
    const auto counts = [&](const Node* node) { return isGround(node, tree_.files()); };
    std::optional<Contact> nearest;
    for (std::size_t pane = 0; pane < panes_.size(); ++pane) {
        if (!isLastOfItsRenderer(pane)) continue;
        const auto contact = solids_.cast(*panes_[pane].renderer, settings, navigator.view().fieldOfView, ray, counts);
        if (contact && (!nearest || contact->distance < nearest->distance)) nearest = contact;
    }
    return nearest;
}

void Preview::keepAboveGround() {
    if (!hasGround_) return;
    if (navigator.mode() != Navigator::Mode::Trackball || navigator.path() != nullptr)
        return guard_.allow(navigator.levelCamera().view());
    if (staysAboveGround) guard_.correct(navigator.grab());
}

void Preview::placeCamera(const View& view) {
    navigator.grab().take(view);
    guard_.allow(navigator.view());
}

void Preview::faceNorth() {
    OrbitCamera& camera = navigator.lift();
    if (const std::optional<double> north = map_.northIn(camera.view())) camera.orbit(-*north, 0);
}

// `ofAllFiles` is used again if there is one, since it may have loaded much.
void Preview::arrangePanes(const std::shared_ptr<Renderer>& ofAllFiles) {
    panes_.clear();
    if (layout_ == cli::ViewLayout::SideBySide && tree_.files().size() > 1) {
        for (const auto& file : tree_.files())
            panes_.push_back({{file}, rendererOf({file}), printable(cli::inputName(file->path))});
    } else {
        const auto renderer = ofAllFiles ? ofAllFiles : rendererOf(tree_.files());
        using enum OrbitCamera::Side;
        const SceneFiles& files = tree_.files();
        panes_ = {{files, renderer}};
        if (layout_ == cli::ViewLayout::Four)
            panes_.insert(panes_.end(), {{files, renderer, "Above", Above},
                                         {files, renderer, "Front", Front},
                                         {files, renderer, "Right", Right}});
    }
    ++generation_;
    measureAnimation();
    update(grid_.size());
}

void Preview::setLayout(cli::ViewLayout layout) {
    layout_ = layout;
    const bool isShared = panes_.front().renderer == panes_.back().renderer;
    arrangePanes(isShared ? std::shared_ptr(panes_.front().renderer) : nullptr);
}

void Preview::setManager(std::string type) {
    manager_ = std::move(type);
    arrangePanes(nullptr);
}

std::optional<bool> Preview::flipHoles() {
    panes_.clear();  // Their threads read the terrain.
    std::optional<bool> areOpen;
    for (const auto& file : tree_.files()) {
        if (const std::optional<bool> each = file->flipHoles()) areOpen = each;
    }
    arrangePanes(nullptr);
    return areOpen;
}

void Preview::startAfresh() {
    constexpr double mostDrawablesToShowAll = 100'000;
    double drawables = 0;
    for (const auto& file : tree_.files()) drawables += static_cast<double>(file->counts.instanced.drawables);
    showsTinyNodes = drawables <= mostDrawablesToShowAll;
    showsScaleBar = hasGround_;
    measuring.points.clear();
    timeline.goTo(showing_.time.value_or(0));
    settings.clips.reset();
    log_.attempt([&] { settings.clips = showing_.clipsAmong(clips_); });
    measureAnimation();
    navigator.fitTo(bounds());
    clock_.reset();
    // A path that was given with the scene goes on.
    const std::optional<CameraPath> path = navigator.path() ? std::optional(*navigator.path()) : std::nullopt;
    goHome();
    if (path) navigator.play(*path);
}

void Preview::update(const Vec2i& pixels) {
    grid_ = PaneGrid(pixels, panes_.size());
    settings.width = grid_.paneSize().x;
    settings.height = grid_.paneSize().y;
    settings.time = timeline.time;
    settings.hiddenNodes = tree_.edits.hiddenNodes;
    settings.switchValues = tree_.edits.switchValues;
    settings.smallestFeature = showsTinyNodes ? 0 : FrameSettings().smallestFeature;
    const double length = navigator.path() != nullptr ? navigator.path()->duration() : animationLength_;
    timeline.length = length > 0 ? length : Timeline::usualLength;
    if (unmaskedNodes_ != tree_.edits.unmaskedNodes) showFiles();
}

View Preview::viewOf(std::size_t pane) const {
    if (!panes_[pane].side) return navigator.view();
    OrbitCamera camera = navigator.levelCamera();
    camera.lookFrom(*panes_[pane].side);
    return camera.view();
}

void Preview::moveIn(std::size_t pane, const std::function<void(OrbitCamera&)>& change) {
    if (!panes_[pane].side) return change(navigator.grab());
    OrbitCamera& camera = navigator.lift();
    OrbitCamera seen = camera;
    seen.lookFrom(*panes_[pane].side);
    change(seen);
    camera.zoom(seen.distance() / camera.distance());
    camera.shift(seen.view().center - camera.view().center);
}

BoundingBoxd Preview::bounds() const {
    BoundingBoxd all;
    for (const Pane& pane : panes_) enclose(all, pane.renderer->bounds());
    return all;
}

void Preview::goHome() {
    OrbitCamera& camera = navigator.lift();
    const BoundingBoxd box = bounds();
    camera.goHome(box, grid_.aspect(), isEmpty(box) ? std::nullopt : map_.verticalAt(middleOf(box)));
    try {
        if (!showing_.placesCamera()) return;
        const View given = showing_.camera.viewOf(box, grid_.aspect());
        if (showing_.camera.up) return placeCamera(given);
        // The scene's vertical stays, even for a view from straight above.
        camera.standAt(given.eye, given.center - given.eye);
        camera.focusAsDeepAs(given.center);
        guard_.allow(camera.view());
    } catch (const Error&) {
        // The options put the eye in the very middle of this scene, so the usual view stays.
    }
}

void Preview::frameAll() { navigator.lift().frame(bounds(), grid_.aspect()); }

void Preview::frameSelection() {
    for (std::size_t pane = 0; pane < panes_.size(); ++pane) {
        if (const auto box = boxOfSelection(pane)) return navigator.lift().frame(box->inWorld(), grid_.aspect());
    }
}

std::optional<Pick> Preview::pick(const Vec2d& pixel) {
    const std::size_t pane = grid_.paneAt(pixel);
    return nothingIfRefused(
        [&] { return pickAt(*panes_[pane].renderer, viewOf(pane), settings, grid_.placeOf(pixel)); });
}

void Preview::select(const Pick* pick) {
    Place* place = pick != nullptr ? tree_.find(pick->path) : nullptr;
    if (place != nullptr && pick->pagedNode) {
        place = &tree_.addFromPage(*place, std::const_pointer_cast<Node>(pick->pagedNode));
        boxOfPagedNode_ = pick->box;
    }
    tree_.select(place);
    picked_ = place != nullptr ? PickedPoint{pick->point, nameOfPickedFile(*pick, *place->file), place} : PickedPoint();
}

void Preview::measureAt(const Vec2d& pixel) {
    constexpr double pixelsOfOneClick = 4;
    if (const std::optional<Pick> hit = pick(pixel)) {
        const double pixelLength = pixelLengthAt(hit->point, viewOf(grid_.paneAt(pixel)), settings.height);
        measuring.add(hit->point, pixelsOfOneClick * pixelLength);
    }
}

std::optional<OrientedBox> Preview::boxOfSelection(std::size_t pane) const {
    if (tree_.selection() == nullptr) return std::nullopt;
    if (tree_.selection()->isFromPage) return boxOfPagedNode_;
    std::vector<Ref<Node>> path = tree_.selection()->path();
    if (const Ref<Node>& placed = tree_.selection()->file->placed; placed != path.front())
        path.insert(path.begin(), placed);
    return panes_[pane].renderer->boxOf(path, settings);
}

std::vector<OrientedBox> Preview::boxesInSight(std::size_t pane, std::size_t most) const {
    const View view = viewOf(pane);
    const Matrix fromEye = inverseOf(viewMatrixOf(view)).value_or(Matrix());
    std::vector<std::pair<double, OrientedBox>> seen;
    const auto note = [&](const DrawnMesh& mesh) {
        if (isEmpty(mesh.box)) return;
        const double size = lengthOf(transformDirection(mesh.box.maximum - mesh.box.minimum, mesh.modelView)) /
                            lengthOf(transformPoint(mesh.box.minimum, mesh.modelView));
        if (!std::isnan(size)) seen.emplace_back(size, OrientedBox{mesh.box, mesh.modelView * fromEye});
    };
    if (!refusalOf([&] { panes_[pane].renderer->forEachMeshInView(view, settings, note); }).empty()) return {};
    const auto end = seen.begin() + static_cast<std::ptrdiff_t>(std::min(most, seen.size()));
    std::nth_element(seen.begin(), end, seen.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
    std::vector<OrientedBox> boxes;
    std::transform(seen.begin(), end, std::back_inserter(boxes), [](const auto& each) { return each.second; });
    return boxes;
}

void Preview::toggleLighting() {
    const Lighting lit = showing_.lighting == Lighting::Off ? Lighting::Auto : showing_.lighting;
    settings.lighting = settings.lighting == Lighting::Off ? lit : Lighting::Off;
}

bool Preview::isAnimated() const {
    return navigator.path() != nullptr ||
           std::ranges::any_of(panes_, [](const Pane& pane) { return pane.renderer->isAnimated(); });
}

void Preview::advanceTo(double now) {
    if (navigator.view() != guard_.latestView()) keepAboveGround();
    const double seconds = now - clock_.value_or(now);
    if (seconds < 0) return;
    clock_ = now;
    if (isRunning()) timeline.time += seconds;
    if (seconds > 0) navigator.advance(seconds);
}

void Preview::measureAnimation() {
    clips_.clear();
    std::unordered_set<std::string_view> names;
    for (const Pane& pane : panes_) {
        for (const ClipSummary& clip : pane.renderer->animator().clips()) {
            if (names.insert(clip.name).second) clips_.push_back(clip);
        }
    }
    // A file that is read again may have lost the chosen clips, or gained its first.
    const auto isGone = [&](const ClipChoice& clip) { return !names.contains(clip.name); };
    if (!settings.clips || (!settings.clips->empty() && std::ranges::all_of(*settings.clips, isGone)))
        settings.clips = cli::Showing().clipsAmong(clips_);

    animationLength_ = 0;
    for (const Pane& pane : panes_) {
        const double length = pane.renderer->animator().duration(settings.clips);
        if (std::isfinite(length)) animationLength_ = std::max(animationLength_, length);
    }
}

bool Preview::isPlaying(const std::string& clip) const {
    return settings.clips && std::ranges::count(*settings.clips, clip, &ClipChoice::name) > 0;
}

void Preview::chooseClip(const std::string& name, bool keepsOthers) {
    if (!keepsOthers || !settings.clips) {
        settings.clips.emplace();
        timeline.goTo(0);
    }
    if (std::erase_if(*settings.clips, [&](const ClipChoice& each) { return each.name == name; }) == 0)
        settings.clips->push_back({name});
    measureAnimation();
}

void Preview::play(CameraPath path) {
    navigator.play(std::move(path));
    timeline = {};
}

}  // namespace osgserial::viewer
