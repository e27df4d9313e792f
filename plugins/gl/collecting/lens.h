#pragma once

#include <osgserial/scene/raster_state.h>

#include <array>
#include <limits>

namespace osgserial::gl {

/// A projection onto a viewport: what it can see, and how deep the things are that it has seen. Points and sizes are
/// in the eye's coordinates.
class Lens {
public:
    Lens(const Matrix& projection, const WindowArea<double>& viewport);

    /// Only the sides count, since near and far are fitted afterwards.
    bool sees(const Vec3d& center, double radius) const {
        for (const Plane& side : sides_) {
            if (side.a * center.x + side.b * center.y + side.c * center.z + side.d < -radius) return false;
        }
        return true;
    }

    /// The length that covers a pixel at that point. It is negative behind the eye.
    double pixelSizeAt(const Vec3d& point) const {
        const auto& [x, y, z, w] = projection_.rows;
        return (point.x * x.w + point.y * y.w + point.z * z.w + w.w) * pixelSizeAtUnitDepth_;
    }

    void includeDepths(double nearest, double farthest);

    const Matrix& projection() const { return projection_; }
    /// With near and far planes just around the depths that were included.
    Matrix fittedProjection() const;
    const WindowArea<double>& viewport() const { return viewport_; }

private:
    Matrix projection_;
    WindowArea<double> viewport_;
    std::array<Plane, 4> sides_;
    double pixelSizeAtUnitDepth_;
    double nearest_ = std::numeric_limits<double>::max();
    double farthest_ = -std::numeric_limits<double>::max();
};

}  // namespace osgserial::gl
