#include "collecting/frustum.h"

#include <algorithm>
#include <cmath>

namespace osgserial::gl {
namespace {

Plane sideOf(const Matrix& projection, double Vec4d::*column, double sign) {
    const auto part = [&](std::size_t row) { return projection.rows[row].w + sign * projection.rows[row].*column; };
    const double length = std::hypot(part(0), part(1), part(2));
    return {part(0) / length, part(1) / length, part(2) / length, part(3) / length};
}

/// OpenSceneGraph's measure, which levels of detail are tuned to. In perspective it is a few percent too high.
double pixelsPerUnitOf(const Matrix& projection, const WindowArea<double>& viewport) {
    const auto& [x, y, z, w] = projection.rows;
    return std::hypot(std::hypot(x.x, z.x + z.w) * viewport.width, std::hypot(y.y, z.y + z.w) * viewport.height) /
           std::sqrt(8.0);
}

}  // namespace

Frustum::Frustum(const Matrix& projection, const WindowArea<double>& viewport)
    : projection_(projection),
      viewport_(viewport),
      sides_{sideOf(projection, &Vec4d::x, 1), sideOf(projection, &Vec4d::x, -1), sideOf(projection, &Vec4d::y, 1),
             sideOf(projection, &Vec4d::y, -1)} {
    const double pixels = pixelsPerUnitOf(projection, viewport);
    const auto& [x, y, z, w] = projection.rows;
    pixelSize_ = {x.w / pixels, y.w / pixels, z.w / pixels, w.w / pixels};
}

Frustum Frustum::fixed(const Matrix& projection, const WindowArea<double>& viewport) {
    Frustum frustum(projection, viewport);
    frustum.isFixed_ = true;
    return frustum;
}

Frustum Frustum::redirected(const Matrix& projection, const WindowArea<double>& viewport) const {
    Frustum frustum = fixed(projection, viewport);
    frustum.pixelSize_ = pixelSize_;
    return frustum;
}

void Frustum::includeDepths(double nearest, double farthest) {
    nearest_ = std::min(nearest_, nearest);
    farthest_ = std::max(farthest_, farthest);
}

// The margins and the ratio are OpenSceneGraph's: they decide what is clipped, and which surfaces fight for depth.
Matrix Frustum::fittedProjection() const {
    constexpr double margin = 0.02;
    constexpr double nearestShare = 0.0005;
    if (isFixed_ || nearest_ > farthest_) return projection_;
    Matrix fitted = projection_;
    auto& [x, y, z, w] = fitted.rows;
    if (x.w == 0 && y.w == 0 && z.w == 0) {
        const double depth = farthest_ - nearest_ + 2 * std::max((farthest_ - nearest_) * margin, 1.0);
        z.z = -2 / depth;
        w.z = -(farthest_ + nearest_) / depth;
        return fitted;
    }
    const double far = std::max(farthest_, std::numeric_limits<double>::epsilon()) * (1 + margin);
    const double near = std::max(nearest_ * (1 - margin), far * nearestShare);
    x.z = y.z = 0;
    z.z = z.w * (far + near) / (far - near);
    w.z = z.w * 2 * far * near / (far - near);
    return fitted;
}

}  // namespace osgserial::gl
