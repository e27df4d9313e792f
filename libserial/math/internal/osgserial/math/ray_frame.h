#pragma once

#include <osgserial/spatial/regions.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial {

/// Coordinates whose z is the place on a ray, and whose x and y are the distance from it.
class RayFrame {
public:
    RayFrame(const Vec3d& origin, const Vec3d& direction) : origin_(origin) {
        const Vec3d along = normalized(direction);
        across_ = normalized(cross(along, std::abs(along.x) < 0.5 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}));
        upward_ = cross(along, across_);
        forward_ = along * (1 / lengthOf(direction));
    }

    Vec3d seen(const Vec3d& point) const {
        const Vec3d offset = point - origin_;
        return {dot(offset, across_), dot(offset, upward_), dot(offset, forward_)};
    }

    /// The place where the ray meets the triangle, if that lies from 0 to `end`.
    std::optional<double> hitOn(const Triangle& triangle, double end) const {
        // Comparing the products, which a compiler cannot fuse, puts the ray on one side of an edge for both triangles.
        const auto weightOpposite = [](const Vec3d& p, const Vec3d& q) {
            const double size = std::abs(p.x * q.y - p.y * q.x);
            return p.x * q.y > p.y * q.x ? size : p.x * q.y < p.y * q.x ? -size : 0;
        };
        const Vec3d a = seen(triangle[0]), b = seen(triangle[1]), c = seen(triangle[2]);
        const Vec3d weights{weightOpposite(b, c), weightOpposite(c, a), weightOpposite(a, b)};
        const auto [least, most] = std::minmax({weights.x, weights.y, weights.z});
        if ((least < 0 && most > 0) || (least == 0 && most == 0)) return std::nullopt;
        const double place = dot(weights, {a.z, b.z, c.z}) / (weights.x + weights.y + weights.z);
        return place >= 0 && place <= end ? std::optional(place) : std::nullopt;
    }

private:
    Vec3d origin_;
    Vec3d across_;
    Vec3d upward_;
    Vec3d forward_;
};

inline Vec3d normalOf(const Triangle& triangle) { return cross(triangle[1] - triangle[0], triangle[2] - triangle[0]); }

}  // namespace osgserial
