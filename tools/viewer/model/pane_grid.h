#pragma once

#include <algorithm>
#include <cmath>

#include "viewer/model/orbit_camera.h"

namespace osgserial::viewer {

/// Divides a picture into panes of one size, in rows. Pixels count from its upper left corner.
class PaneGrid {
public:
    explicit PaneGrid(const Vec2i& size = {1, 1}, std::size_t paneCount = 1)
        : size_{std::max(size.x, 1), std::max(size.y, 1)},
          count_(static_cast<int>(paneCount)),
          columns_(static_cast<int>(std::ceil(std::sqrt(count_)))) {
        const auto share = [](int length, int parts) { return std::max((length + gap) / parts - gap, 1); };
        paneSize_ = {share(size_.x, columns_), share(size_.y, (count_ + columns_ - 1) / columns_)};
    }

    const Vec2i& size() const { return size_; }
    const Vec2i& paneSize() const { return paneSize_; }
    double aspect() const { return 1.0 * paneSize_.x / paneSize_.y; }

    Vec2i cornerOf(std::size_t pane) const {
        const int number = static_cast<int>(pane);
        return {number % columns_ * (paneSize_.x + gap), number / columns_ * (paneSize_.y + gap)};
    }
    /// The nearest, for a pixel that is in none.
    std::size_t paneAt(const Vec2d& pixel) const {
        const double column = std::clamp(std::floor(pixel.x / (paneSize_.x + gap)), 0.0, columns_ - 1.0);
        const double row = std::max(std::floor(pixel.y / (paneSize_.y + gap)), 0.0);
        return static_cast<std::size_t>(std::min(row * columns_ + column, count_ - 1.0));
    }
    PicturePoint placeOf(const Vec2d& pixel) const {
        const Vec2i corner = cornerOf(paneAt(pixel));
        return {(2 * (pixel.x - corner.x) - paneSize_.x) / paneSize_.y, 1 - 2 * (pixel.y - corner.y) / paneSize_.y};
    }

    bool operator==(const PaneGrid&) const = default;

private:
    static constexpr int gap = 2;

    Vec2i size_;
    int count_;
    int columns_;
    Vec2i paneSize_;
};

}  // namespace osgserial::viewer
