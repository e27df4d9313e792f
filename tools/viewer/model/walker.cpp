#include "viewer/model/walker.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::viewer {
namespace {

// In heights of the eye.
constexpr double highestStep = 0.3;
constexpr double bodyRadius = 0.15;
constexpr double longestStride = 0.2;

constexpr double steepestSlope = 1.2;  ///< Rise over run: 50 degrees.

}  // namespace

std::optional<Vec3d> Walker::standingBelow(const Vec3d& point) const {
    const std::optional<Contact> ground = cast(point, -up, HUGE_VAL);
    if (!ground) return std::nullopt;
    return point + up * (height - ground->distance);
}

/// What must be added to the stride to keep the body off the first wall that is in its way.
std::optional<Vec3d> Walker::pushFromWall(const Vec3d& eye, const Vec3d& stride) const {
    const Vec3d direction = normalized(stride);
    for (const double belowEye : {1 - highestStep, (1 - highestStep) / 2, 0.0}) {
        const auto contact = cast(eye - up * (belowEye * height), direction, lengthOf(stride) + height);
        if (!contact) continue;
        const Vec3d facing = dot(contact->normal, direction) > 0 ? -contact->normal : contact->normal;
        const Vec3d level = facing - up * dot(facing, up);
        if (lengthOf(level) <= dot(facing, up) * steepestSlope) continue;

        const Vec3d away = normalized(level);
        const double room = std::max(-dot(direction, away) * contact->distance - bodyRadius * height, 0.0);
        const double excess = -dot(stride, away) - room;
        if (excess > height * 1e-6) return away * excess;
    }
    return std::nullopt;
}

Vec3d Walker::stepped(const Vec3d& eye, Vec3d stride) const {
    constexpr int mostWalls = 3;
    for (int walls = 0; const std::optional<Vec3d> push = pushFromWall(eye, stride); ++walls) {
        stride = stride + *push;
        if (walls == mostWalls || lengthOf(stride) < height * 1e-6) return eye;
    }
    const std::optional<Vec3d> standing = standingBelow(eye + stride);
    if (!standing) return eye;
    const double rise = dot(*standing - eye, up);
    const double reach = highestStep * height + lengthOf(stride) * steepestSlope;
    if (rise > reach) return eye;
    return rise < -reach ? eye + stride : *standing;
}

Vec3d Walker::walked(Vec3d eye, const Vec3d& movement) const {
    constexpr double mostStrides = 64;
    const double length = std::min(lengthOf(movement), mostStrides * longestStride * height);
    if (!(length > 0)) return eye;
    const auto strides = static_cast<int>(std::ceil(length / (longestStride * height)));
    for (int i = 0; i < strides; ++i) eye = stepped(eye, normalized(movement) * (length / strides));
    return eye;
}

Vec3d Walker::settled(const Vec3d& eye, double seconds) const {
    const std::optional<Vec3d> standing = standingBelow(eye);
    if (!standing) {
        const std::optional<Contact> above = cast(eye, up, HUGE_VAL);
        return above ? eye + up * (above->distance + height) : eye;
    }
    // A deep fall is faster, so that none is tedious.
    const double drop = dot(eye - *standing, up);
    if (std::abs(drop) < height * 1e-4) return eye;
    return eye - up * std::min(drop, (height + drop) * 3 * seconds);
}

}  // namespace osgserial::viewer
