#include "polygons.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::obj {

// Cuts off one ear after another. What has none, or takes too long to find one, is left as a fan.
void triangulate(exchange::Indices corners, std::span<const Vec3d> points, exchange::Indices& triangles) {
    const auto pointAt = [&](std::size_t i) { return points[corners[i % corners.size()]]; };
    Vec3d normal;
    for (std::size_t i = 2; i < corners.size(); ++i)
        normal = normal + cross(pointAt(i - 1) - pointAt(0), pointAt(i) - pointAt(0));
    const auto turn = [&](const Vec3d& a, const Vec3d& b, const Vec3d& c) { return dot(cross(b - a, c - a), normal); };
    const auto isEar = [&](const Vec3d& a, const Vec3d& b, const Vec3d& c) {
        return turn(a, b, c) > 0 && std::ranges::none_of(corners, [&](std::uint32_t corner) {
                   const Vec3d& other = points[corner];
                   return other != a && other != b && other != c && turn(a, b, other) >= 0 && turn(b, c, other) >= 0 &&
                          turn(c, a, other) >= 0;
               });
    };

    constexpr std::size_t mostWorkPerCorner = 10'000;
    std::size_t first = 0;
    for (std::size_t misses = 0, tries = mostWorkPerCorner; corners.size() > 3 && misses < corners.size() && tries > 0;
         --tries) {
        const std::size_t middle = (first + 1) % corners.size();
        if (!isEar(pointAt(first), pointAt(middle), pointAt(first + 2))) {
            first = middle;
            ++misses;
            continue;
        }
        triangles.insert(triangles.end(), {corners[first], corners[middle], corners[(first + 2) % corners.size()]});
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(middle));
        first = std::min(first, corners.size() - 1);
        misses = 0;
    }
    for (std::size_t i = 2; i < corners.size(); ++i)
        triangles.insert(triangles.end(), {corners[0], corners[i - 1], corners[i]});
}

}  // namespace osgserial::obj
