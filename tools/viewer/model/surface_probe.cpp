#include "viewer/model/surface_probe.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <utility>

namespace osgserial::viewer {

void SurfaceProbe::update(bool isNewPicture, const std::optional<Vec2d>& pointer) {
    constexpr double slowestFluentPick = 0.005;
    constexpr double secondsToComeToRest = 0.15;
    const double now = clock_();
    const bool hasChanged = std::exchange(pointer_, pointer) != pointer || isNewPicture;
    if (hasChanged) timeOfChange_ = now;
    if (!pointer) pointed_.reset();
    if (!preview_.showsScaleBar) middles_.clear();
    const std::size_t panes = preview_.panes().size();
    isPointerStale_ = pointer && (isPointerStale_ || hasChanged);
    areMiddlesStale_ = preview_.showsScaleBar && (areMiddlesStale_ || isNewPicture || middles_.size() != panes);
    if (!isWaiting() || (secondsToPick_ > slowestFluentPick && now < timeOfChange_ + secondsToComeToRest)) return;

    const auto pointAt = [&](const Vec2d& pixel) {
        const std::optional<Pick> pick = preview_.pick(pixel);
        return pick ? std::optional(pick->point) : std::nullopt;
    };
    if (std::exchange(isPointerStale_, false)) pointed_ = pointAt(*pointer);
    if (std::exchange(areMiddlesStale_, false)) {
        const PaneGrid& grid = preview_.grid();
        middles_.resize(panes);
        for (std::size_t pane = 0; pane < panes; ++pane)
            middles_[pane] = pointAt(vectorCast<Vec2d>(grid.cornerOf(pane)) + vectorCast<Vec2d>(grid.paneSize()) / 2);
    }
    // One quick miss does not show that the next pick will be quick.
    const double seconds = clock_() - now;
    secondsToPick_ = std::isfinite(secondsToPick_) ? std::max(seconds, secondsToPick_ * 0.8) : seconds;
}

Vec3d SurfaceProbe::middleOf(std::size_t pane) const {
    const View view = preview_.viewOf(pane);
    const bool isAhead = pane < middles_.size() && middles_[pane] && pixelLengthAt(*middles_[pane], view, 1) > 0;
    return isAhead ? *middles_[pane] : view.center;
}

}  // namespace osgserial::viewer
