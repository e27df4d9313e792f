#include "viewer/ui/viewport.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "common/table.h"
#include "viewer/model/figures.h"
#include "viewer/ui/map_overlays.h"
#include "viewer/ui/widgets.h"
#include "viewer/ui/window.h"

namespace osgserial::viewer {
namespace {

/// Slate, osgviewer's blue, black and white.
constexpr Vec4f viewportBackgrounds[] = {{0.2F, 0.23F, 0.29F, 1}, {0.2F, 0.2F, 0.4F, 1}, {0, 0, 0, 1}, {1, 1, 1, 1}};

Vec2i inPixels(const ImVec2& length) {
    const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
    return {static_cast<int>(std::lround(length.x * scale.x)), static_cast<int>(std::lround(length.y * scale.y))};
}

ImVec2 inWindowUnits(const Vec2i& pixels) {
    const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
    return {static_cast<float>(pixels.x) / scale.x, static_cast<float>(pixels.y) / scale.y};
}

}  // namespace

Viewport::Viewport(Preview& preview, SceneTree& tree, MessageLog& log)
    : preview_(preview), tree_(tree), log_(log), cache_(preview), probe_(preview, Window::now) {
    preview_.settings.background = viewportBackgrounds[background_];
}

void Viewport::takeNextBackground() {
    background_ = (background_ + 1) % std::size(viewportBackgrounds);
    preview_.settings.background = viewportBackgrounds[background_];
}

std::string Viewport::pageStatus() const {
    const std::vector<Pane>& panes = preview_.panes();
    std::vector<PagerStatistics> pagers;
    for (std::size_t pane = 0; pane < std::min(panes.size(), cache_.statistics().size()); ++pane) {
        if (panes[pane].renderer->isPaged() && preview_.isLastOfItsRenderer(pane))
            pagers.push_back(cache_.statistics()[pane].pages);
    }
    return pagers.empty() ? "" : describePages(pagers);
}

Vec2d Viewport::pixelAt(const ImVec2& pointer) const {
    const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
    return {(pointer.x - area_.corner.x) * scale.x, (pointer.y - area_.corner.y) * scale.y};
}

PictureArea Viewport::areaOf(std::size_t pane) const {
    const ImVec2 offset = inWindowUnits(preview_.grid().cornerOf(pane));
    return {{area_.corner.x + offset.x, area_.corner.y + offset.y}, inWindowUnits(preview_.grid().paneSize())};
}

void Viewport::show(float height) {
    area_ = {ImGui::GetCursorScreenPos(), {std::max(ImGui::GetContentRegionAvail().x, 1.0F), std::max(height, 1.0F)}};
    preview_.update(inPixels(area_.size));
    ImGui::InvisibleButton(
        "scene", area_.size,
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle | ImGuiButtonFlags_MouseButtonRight);
    hasPointer_ = ImGui::IsItemHovered() || ImGui::IsItemActive();
    pointedPixel_.reset();
    if (hasPointer_ && !ImGui::IsItemActive()) pointedPixel_ = pixelAt(ImGui::GetMousePos());
    if (ImGui::IsItemActivated()) draggedPane_ = paneUnder(ImGui::GetMousePos());
    if (ImGui::IsItemActive() && draggedPane_ < preview_.panes().size()) followDrag();
    if (ImGui::IsItemHovered()) followWheel();

    if (tree_.files().empty()) return drawCentredNote(area_, "Drop a scene here, or press Ctrl+O.  h shows all keys.");
    std::function<void()> control;
    for (std::size_t pane = 0; pane < preview_.panes().size(); ++pane) {
        if (const std::function<void()> pointedAt = drawOver(pane)) control = pointedAt;
    }
    if (ImGui::IsItemHovered()) followClick(control);
}

std::function<void()> Viewport::drawMapOver(std::size_t pane) const {
    const PictureArea area = areaOf(pane);
    const View view = preview_.viewOf(pane);
    drawMeasuring(area, view, preview_.measuring, probe_.isWaiting() ? std::nullopt : probe_.pointed());
    if (preview_.showsScaleBar) {
        const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
        PictureArea aboveCaption = area;
        if (!preview_.panes()[pane].title.empty()) aboveCaption.size.y -= ems(2.2F);
        if (const std::optional<ScaleBar> bar = preview_.map().scaleBar(
                view, preview_.grid().paneSize().y, probe_.middleOf(pane), longestScaleBar(area) * scale))
            drawScaleBar(aboveCaption, static_cast<float>(bar->pixels) / scale, bar->label);
    }
    const std::optional<double> north = preview_.map().northIn(view);
    if (north && drawNorthArrow(area, *north)) return [this] { preview_.faceNorth(); };
    return {};
}

std::function<void()> Viewport::drawOver(std::size_t pane) const {
    const PictureArea area = areaOf(pane);
    const View view = preview_.viewOf(pane);
    if (pane < boxesInSight_.size()) {
        for (const OrientedBox& box : boxesInSight_[pane]) drawBox(area, view, box, colors::green, 1);
    }
    if (pane < outlines_.size()) drawOutlines(area, view, outlines_[pane]);
    if (const auto box = preview_.boxOfSelection(pane)) drawBox(area, view, *box, colors::highlight, ems(0.1F));
    if (pane < cache_.refusals().size() && !cache_.refusals()[pane].empty())
        drawCentredNote(area, cache_.refusals()[pane].c_str());
    std::function<void()> control = drawMapOver(pane);
    drawCaption(area, preview_.panes()[pane].title);
    if (preview_.panes()[pane].side) return control;

    Figures figures = pane == 0 ? preview_.measurement() : Figures();
    if (pane < cache_.statistics().size() && (showsStatistics || showsOutlines)) {
        const FrameStatistics& frame = cache_.statistics()[pane];
        std::ranges::copy(showsStatistics ? figuresOf(frame, cache_.secondsToDraw(), preview_.panes()[pane].files)
                                          : cullingFiguresOf(frame),
                          std::back_inserter(figures));
    }
    drawFigures(area, figures);
    if (const std::optional<Vec3d> end = drawCompass(area, view))
        control = [this, end] { preview_.navigator.lift().lookFrom(*end); };
    return control;
}

bool Viewport::looksAroundIn(std::size_t pane) const {
    return preview_.navigator.mode() != Navigator::Mode::Trackball && !preview_.panes()[pane].side;
}

void Viewport::followDrag() {
    constexpr double radiansPerHalfHeight = 2;
    const ImGuiIO& io = ImGui::GetIO();
    const float height = areaOf(draggedPane_).size.y;
    const PicturePoint movement{2 * io.MouseDelta.x / height, -2 * io.MouseDelta.y / height};
    if (movement == PicturePoint() || ImGui::IsItemActivated()) return;
    pixelOfLastZoom_.reset();
    const bool isLeft = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const bool isRight = ImGui::IsMouseDown(ImGuiMouseButton_Right);
    preview_.moveIn(draggedPane_, [&](OrbitCamera& camera) {
        if (looksAroundIn(draggedPane_)) {
            const double radians = camera.view().fieldOfView * std::numbers::pi / 180;
            camera.turn(-movement.x * radians, movement.y * radians);
        } else if (isLeft && !isRight && !io.KeyShift && !preview_.panes()[draggedPane_].side) {
            camera.orbit(-movement.x * radiansPerHalfHeight, -movement.y * radiansPerHalfHeight);
        } else if (isRight && !isLeft) {
            camera.zoom(std::exp(movement.y));
        } else {
            camera.pan(movement);
        }
    });
}

void Viewport::followWheel() {
    constexpr double factorPerNotch = 0.85;
    const double factor = std::pow(factorPerNotch, ImGui::GetIO().MouseWheel);
    if (factor == 1) return;
    const std::size_t pane = paneUnder(ImGui::GetMousePos());
    if (looksAroundIn(pane))
        return log_.note("The speed is " + cli::decimal(preview_.navigator.scaleSpeed(1 / factor), 2) + " a second");
    // Zooming then slows down before what is under the pointer, and neither stalls short of it nor passes it.
    const Vec2d pixel = pixelAt(ImGui::GetMousePos());
    const bool refocuses = std::exchange(pixelOfLastZoom_, pixel) != pixel && !preview_.panes()[pane].side;
    const std::optional<Pick> pick = refocuses ? preview_.pick(pixel) : std::nullopt;
    preview_.moveIn(pane, [&](OrbitCamera& camera) {
        if (pick) camera.focusAsDeepAs(pick->point);
        camera.zoom(factor, preview_.grid().placeOf(pixel));
    });
}

void Viewport::followClick(const std::function<void()>& control) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool hasStayed = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < ems(0.3F) * ems(0.3F);
    if (!ImGui::IsMouseReleased(ImGuiMouseButton_Left) || !ImGui::IsItemDeactivated() || !hasStayed) return;
    if (control) return control();
    if (preview_.measuring.isOn()) return preview_.measureAt(pixelAt(ImGui::GetMousePos()));
    const std::optional<Pick> pick = preview_.pick(pixelAt(ImGui::GetMousePos()));
    preview_.select(pick ? &*pick : nullptr);
    if (const PickedPoint* picked = preview_.picked()) log_.note("Picked in " + shortNameOf(picked->file));
    if (io.MouseClickedLastCount[ImGuiMouseButton_Left] == 2) preview_.frameSelection();
}

void Viewport::render() {
    constexpr std::size_t mostBoxes = 1000;
    // Finer ground may have arrived, and the pages under the eye must stay wanted.
    if (wantsPicture()) preview_.keepAboveGround();
    const bool isNewPicture = cache_.update();
    for (const std::string& refusal : cache_.refusals()) {
        if (isNewPicture && !refusal.empty()) log_.warn({refusal});
    }
    probe_.update(isNewPicture, pointedPixel_);
    if (isNewPicture || !showsBounds) boxesInSight_.clear();
    for (std::size_t pane = boxesInSight_.size(); showsBounds && pane < preview_.panes().size(); ++pane) {
        boxesInSight_.push_back(preview_.boxesInSight(pane, mostBoxes));
    }
    if (std::exchange(generationOfOutlines_, preview_.generation()) != preview_.generation() || !showsOutlines)
        outlines_.clear();
    while (showsOutlines && outlines_.size() < preview_.panes().size())
        outlines_.push_back(preview_.panes()[outlines_.size()].renderer->outlines());
}

void Viewport::draw(const Vec2i& windowPixels) const {
    const Vec2i corner = inPixels(area_.corner);
    cache_.copyToWindow({corner.x, windowPixels.y - corner.y - preview_.grid().size().y});
}

}  // namespace osgserial::viewer
