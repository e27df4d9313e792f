#pragma once

// Tests of many boxes against one figure. A probe that accepts a box accepts every box around it.

#include <osgserial/math/boxes.h>
#include <osgserial/spatial/regions.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#pragma GCC visibility push(default)
namespace osgserial {

inline BoundingBoxd boxAround(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    return {componentMin(a, componentMin(b, c)), componentMax(a, componentMax(b, c))};
}

// The three below, and RayProbe, need a box that is not empty.

inline bool meets(const BoundingBoxd& figure, const BoundingBoxd& box) {
    return box.minimum.x <= figure.maximum.x && box.maximum.x >= figure.minimum.x &&
           box.minimum.y <= figure.maximum.y && box.maximum.y >= figure.minimum.y &&
           box.minimum.z <= figure.maximum.z && box.maximum.z >= figure.minimum.z;
}

inline bool meets(const BoundingSphered& sphere, const BoundingBoxd& box) {
    const Vec3d gap = nearestPointIn(box, sphere.center) - sphere.center;
    return dot(gap, gap) <= sphere.radius * sphere.radius && sphere.radius >= 0;
}

inline bool meets(const ConvexVolume& volume, const BoundingBoxd& box) {
    for (const Plane& plane : volume.planes) {
        const Vec3d innermost{plane.a < 0 ? box.minimum.x : box.maximum.x, plane.b < 0 ? box.minimum.y : box.maximum.y,
                              plane.c < 0 ? box.minimum.z : box.maximum.z};
        if (dot({plane.a, plane.b, plane.c}, innermost) + plane.d < 0) return false;
    }
    return true;
}

class RayProbe {
public:
    static constexpr double miss = std::numeric_limits<double>::infinity();

    explicit RayProbe(const Ray& ray)
        : end(ray.end), origin_(ray.origin), rate_{1 / ray.direction.x, 1 / ray.direction.y, 1 / ray.direction.z} {}

    double entryInto(const BoundingBoxd& box) const {
        const auto& [low, high] = box;
        return entriesInto<double, 1>({{{low.x}, {low.y}, {low.z}}}, {{{high.x}, {high.y}, {high.z}}}).front();
    }

    /// For boxes whose sides are given by axis, in a form that compiles to vector instructions.
    template <class T, std::size_t Count>
    std::array<double, Count> entriesInto(const std::array<std::array<T, Count>, 3>& lows,
                                          const std::array<std::array<T, Count>, 3>& highs) const {
        constexpr double allowanceForRounding = 1 + 1e-14;
        const auto& [x, y, z] = rate_;
        const auto &nearX = (x < 0 ? highs : lows)[0], &farX = (x < 0 ? lows : highs)[0];
        const auto &nearY = (y < 0 ? highs : lows)[1], &farY = (y < 0 ? lows : highs)[1];
        const auto &nearZ = (z < 0 ? highs : lows)[2], &farZ = (z < 0 ? lows : highs)[2];
        std::array<double, Count> entries;
#pragma GCC unroll 1
        for (std::size_t i = 0; i < Count; ++i) {
            // A ray that runs along a face gives a NaN, which the comparisons pass over.
            double entry = 0, exit = end;
            const auto narrow = [&](double toNear, double toFar) {
                entry = toNear > entry ? toNear : entry;
                exit = toFar < exit ? toFar : exit;
            };
            narrow((nearX[i] - origin_.x) * x, (farX[i] - origin_.x) * x);
            narrow((nearY[i] - origin_.y) * y, (farY[i] - origin_.y) * y);
            narrow((nearZ[i] - origin_.z) * z, (farZ[i] - origin_.z) * z);
            entries[i] = entry <= exit * allowanceForRounding ? entry : miss;
        }
        return entries;
    }

    double end;

private:
    Vec3d origin_;
    Vec3d rate_;
};

inline bool meets(const RayProbe& ray, const BoundingBoxd& box) { return ray.entryInto(box) != RayProbe::miss; }

}  // namespace osgserial
#pragma GCC visibility pop
