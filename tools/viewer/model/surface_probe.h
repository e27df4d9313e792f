#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#include "viewer/model/preview.h"

namespace osgserial::viewer {

/// Knows the points under the pointer and in the middle of each pane. It picks only after a change, and where picking
/// is slow, only once pointer and picture have come to rest.
class SurfaceProbe {
public:
    /// The preview must outlive this. `clock` gives seconds.
    SurfaceProbe(Preview& preview, std::function<double()> clock) : preview_(preview), clock_(std::move(clock)) {}

    /// Once in a frame. `pointer` is a pixel, if it is on the picture.
    void update(bool isNewPicture, const std::optional<Vec2d>& pointer);
    /// Whether a later update() will pick. Until then, the points are those of before.
    bool isWaiting() const { return isPointerStale_ || areMiddlesStale_; }

    const std::optional<Vec3d>& pointed() const { return pointed_; }
    /// For the scale bar. Without a surface there, the point that the camera circles.
    Vec3d middleOf(std::size_t pane) const;

private:
    Preview& preview_;
    std::function<double()> clock_;
    std::optional<Vec2d> pointer_;
    std::optional<Vec3d> pointed_;
    std::vector<std::optional<Vec3d>> middles_;
    bool isPointerStale_ = false;
    bool areMiddlesStale_ = false;
    double timeOfChange_ = 0;
    double secondsToPick_ = HUGE_VAL;
};

}  // namespace osgserial::viewer
