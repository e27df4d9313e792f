#include "viewer/ui/viewport.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/table.h"
#include "viewer/ui/widgets.h"
#include "viewer/ui/window.h"

namespace osgserial::viewer {
namespace {

/// Slate, osgviewer's blue, black and white.
constexpr Vec4f viewportBackgrounds[] = {{0.2F, 0.23F, 0.29F, 1}, {0.2F, 0.2F, 0.4F, 1}, {0, 0, 0, 1}, {1, 1, 1, 1}};

int pixelsIn(float length, float scale) { return static_cast<int>(std::lround(length * scale)); }

}  // namespace

Viewport::Viewport(SceneTree& tree, MessageLog& log) : tree_(tree), log_(log) {
    settings.background = viewportBackgrounds[background_];
}

void Viewport::setScene(gl::SceneSource source) {
    source_ = std::move(source);
    makeRenderer();
}

void Viewport::makeRenderer() {
    source_.unmaskedNodes = tree_.edits.unmaskedNodes;
    renderer_ = std::make_unique<gl::Renderer>(source_);
    cache_.forget();
}

void Viewport::startAfresh() {
    constexpr double mostDrawablesToShowAll = 100'000;
    double drawables = 0;
    for (const auto& file : tree_.files()) drawables += static_cast<double>(file->counts.instanced.drawables);
    showsTinyNodes = drawables <= mostDrawablesToShowAll;
    goHome();
}

void Viewport::takeNextBackground() {
    background_ = (background_ + 1) % std::size(viewportBackgrounds);
    settings.background = viewportBackgrounds[background_];
}

void Viewport::followEdits() {
    const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
    settings.width = std::max(pixelsIn(area_.size.x, scale.x), 1);
    settings.height = std::max(pixelsIn(area_.size.y, scale.y), 1);
    settings.hiddenNodes = tree_.edits.hiddenNodes;
    settings.switchValues = tree_.edits.switchValues;
    settings.smallestFeature = showsTinyNodes ? 0 : gl::FrameSettings().smallestFeature;
    if (source_.unmaskedNodes != tree_.edits.unmaskedNodes) makeRenderer();
}

std::optional<PlacedBox> Viewport::boxOfSelection() const {
    if (tree_.selection() == nullptr) return std::nullopt;
    return boxAt(*renderer_, tree_.selection()->path(), settings.time);
}

void Viewport::frameSelection() {
    if (const std::optional<PlacedBox> box = boxOfSelection()) camera.frame(box->inWorld(), area_.aspect());
}

std::optional<Pick> Viewport::pickUnderPointer() {
    return pickAt(*renderer_, camera.view(), settings, area_.placeOf(ImGui::GetMousePos()));
}

void Viewport::show(float height) {
    area_ = {ImGui::GetCursorScreenPos(), {std::max(ImGui::GetContentRegionAvail().x, 1.0F), height}};
    followEdits();
    ImGui::InvisibleButton(
        "scene", area_.size,
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle | ImGuiButtonFlags_MouseButtonRight);
    if (ImGui::IsItemActive()) followDrag();
    if (ImGui::IsItemHovered()) followWheel();

    for (const PlacedBox& box : boxesInSight_) drawBox(area_, camera.view(), box, colors::green, 1);
    if (const auto box = boxOfSelection()) drawBox(area_, camera.view(), *box, colors::highlight, ems(0.1F));
    if (tree_.files().empty()) return drawCentredNote(area_, "Drop a scene here, or press Ctrl+O.  h shows all keys.");
    if (showsStatistics) showStatistics();
    const std::optional<Vec3d> compassEnd = drawCompass(area_, camera.view());
    if (ImGui::IsItemHovered()) followClick(compassEnd);
}

void Viewport::followDrag() {
    constexpr double radiansPerHalfHeight = 2;
    const ImGuiIO& io = ImGui::GetIO();
    const PicturePoint movement{2 * io.MouseDelta.x / area_.size.y, -2 * io.MouseDelta.y / area_.size.y};
    if (movement == PicturePoint() || ImGui::IsItemActivated()) return;
    placeOfLastZoom_.reset();
    const bool isLeft = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const bool isRight = ImGui::IsMouseDown(ImGuiMouseButton_Right);
    if (isLeft && !isRight && !io.KeyShift) {
        camera.orbit(-movement.x * radiansPerHalfHeight, -movement.y * radiansPerHalfHeight);
    } else if (isRight && !isLeft) {
        camera.zoom(std::exp(movement.y));
    } else {
        camera.pan(movement);
    }
}

void Viewport::followWheel() {
    constexpr double factorPerNotch = 0.85;
    const double notches = ImGui::GetIO().MouseWheel;
    if (notches == 0) return;
    // Zooming then slows down before what is under the pointer, and neither stalls short of it nor passes it.
    const PicturePoint place = area_.placeOf(ImGui::GetMousePos());
    if (std::exchange(placeOfLastZoom_, place) != place) {
        if (const std::optional<Pick> pick = pickUnderPointer()) camera.focusAsDeepAs(pick->point);
    }
    camera.zoom(std::pow(factorPerNotch, notches), place);
}

void Viewport::followClick(const std::optional<Vec3d>& compassEnd) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool hasStayed = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < ems(0.3F) * ems(0.3F);
    if (!ImGui::IsMouseReleased(ImGuiMouseButton_Left) || !ImGui::IsItemDeactivated() || !hasStayed) return;
    if (compassEnd) return camera.lookFrom(*compassEnd);
    const std::optional<Pick> pick = pickUnderPointer();
    tree_.select(pick ? tree_.find(pick->path) : nullptr);
    if (pick) {
        const auto spell = [](double coordinate) { return ' ' + cli::decimal(coordinate, 3); };
        log_.note("Picked at" + spell(pick->point.x) + spell(pick->point.y) + spell(pick->point.z));
    }
    if (io.MouseClickedLastCount[ImGuiMouseButton_Left] == 2) frameSelection();
}

void Viewport::showStatistics() const {
    const auto total = [&](std::uint64_t inspect::Counts::*count) {
        std::uint64_t sum = 0;
        for (const auto& file : tree_.files()) sum += file->counts.stored.*count;
        return cli::grouped(sum);
    };
    const gl::FrameStatistics& frame = cache_.statistics();
    drawFigures(area_, {{"This frame", ""},
                        {"Drawn in", cli::decimal(cache_.secondsToDraw() * 1000, 1) + " ms"},
                        {"Drawables", cli::grouped(frame.drawables)},
                        {"Draw calls", cli::grouped(frame.drawCalls)},
                        {"State changes", cli::grouped(frame.stateChanges)},
                        {"Triangles", cli::grouped(frame.triangles)},
                        {"Lines", cli::grouped(frame.lines)},
                        {"Points", cli::grouped(frame.points)},
                        {"Too small to draw", cli::grouped(frame.tooSmall)},
                        {"Stored", ""},
                        {"Nodes", total(&inspect::Counts::nodes)},
                        {"Vertices", total(&inspect::Counts::vertices)},
                        {"Triangles", total(&inspect::Counts::triangles)}});
}

void Viewport::render() {
    constexpr std::size_t mostBoxes = 1000;
    const double elapsed = Window::now() - std::exchange(timeOfLastFrame_, Window::now());
    const bool isPlaying = isAnimated() && !isPaused;
    if (std::exchange(wasPlaying_, isPlaying) && isPlaying) settings.time += elapsed;
    const bool isNew = cache_.update(*renderer_, camera.view(), settings);
    if (!showsBounds) {
        boxesInSight_.clear();
    } else if (isNew || boxesInSight_.empty()) {
        boxesInSight_ = boxesInSight(*renderer_, camera.view(), settings, mostBoxes);
    }
}

void Viewport::draw(const Vec2i& windowPixels) const {
    const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
    cache_.copyToWindow(
        {pixelsIn(area_.corner.x, scale.x), windowPixels.y - pixelsIn(area_.corner.y, scale.y) - settings.height});
}

Ref<Image> Viewport::picture() { return cache_.finePicture(*renderer_, camera.view(), settings); }

}  // namespace osgserial::viewer
