#pragma once

#include <osgserial/scene/raster_state.h>

#include <array>
#include <limits>

namespace osgserial::gl {

/// A projection onto a viewport: what it can see, and how deep the things are that it has seen. Points and sizes are
/// in the eye's coordinates.
class Frustum {
public:
    Frustum(const Matrix& projection, const WindowArea<double>& viewport);

    /// One whose near and far planes stay as they are, and whose viewport no StateSet replaces.
    static Frustum fixed(const Matrix& projection, const WindowArea<double>& viewport);
    /// A fixed one that measures sizes as this does, so that the same levels of detail are chosen.
    Frustum redirected(const Matrix& projection, const WindowArea<double>& viewport) const;

    /// Only the sides count, since near and far are fitted afterwards.
    bool sees(const Vec3d& center, double radius) const {
        for (const Plane& side : sides_) {
            if (side.a * center.x + side.b * center.y + side.c * center.z + side.d < -radius) return false;
        }
        return true;
    }

    /// The length that covers a pixel at that point. It is negative behind the eye.
    double pixelSizeAt(const Vec3d& point) const {
        return point.x * pixelSize_.x + point.y * pixelSize_.y + point.z * pixelSize_.z + pixelSize_.w;
    }

    void includeDepths(double nearest, double farthest);

    const Matrix& projection() const { return projection_; }
    /// With near and far planes just around the depths that were included.
    Matrix fittedProjection() const;
    const WindowArea<double>& viewport() const { return viewport_; }
    bool isFixed() const { return isFixed_; }

private:
    Matrix projection_;
    WindowArea<double> viewport_;
    std::array<Plane, 4> sides_;
    Vec4d pixelSize_;  ///< The coefficients of pixelSizeAt().
    bool isFixed_ = false;
    double nearest_ = std::numeric_limits<double>::max();
    double farthest_ = -std::numeric_limits<double>::max();
};

}  // namespace osgserial::gl
