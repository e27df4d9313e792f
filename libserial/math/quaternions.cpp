#include <osgserial/math/quaternions.h>

#include <osgserial/math/matrices.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>

namespace osgserial {
namespace {

Vec3d vectorPartOf(const Quat& quat) { return {quat.x, quat.y, quat.z}; }
Vec4d componentsOf(const Quat& quat) { return {quat.x, quat.y, quat.z, quat.w}; }
Quat quatOf(const Vec3d& vectorPart, double w) { return {vectorPart.x, vectorPart.y, vectorPart.z, w}; }
Quat quatOf(const Vec4d& components) { return {components.x, components.y, components.z, components.w}; }

}  // namespace

Quat rotationAbout(const Vec3d& axis, double radians) {
    return axis == Vec3d() ? Quat() : quatOf(normalized(axis) * std::sin(radians / 2), std::cos(radians / 2));
}

AxisAngle axisAngleOf(const Quat& rotation) {
    const Vec3d part = vectorPartOf(rotation) * (rotation.w < 0 ? -1 : 1);
    if (part == Vec3d()) return {};
    return {normalized(part), 2 * std::atan2(lengthOf(part), std::abs(rotation.w))};
}

Quat rotationBetween(const Vec3d& from, const Vec3d& to) {
    const Vec3d start = normalized(from), end = normalized(to);
    if (start == Vec3d() || end == Vec3d()) return {};
    const Vec3d axis = cross(start, end);
    const double sine = lengthOf(axis);
    // Between opposite directions any axis across them would do; this is the one that osgconv is seen to take.
    const Vec3d across = cross(start, std::abs(start.x) < 0.6 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0});
    return rotationAbout(sine > 1e-9 ? axis : across, std::atan2(sine, dot(start, end)));
}

// Each candidate is the quaternion times one of its components, so the longest has the least rounding error.
Quat rotationOf(const Matrix& matrix) {
    const auto& [x, y, z, origin] = matrix.rows;
    const std::array<Vec4d, 4> candidates{{{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                           {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                           {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                           {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    return normalized(quatOf(std::ranges::max(candidates, {}, lengthOf<Vec4d>)));
}

Quat operator*(const Quat& first, const Quat& second) {
    const Vec3d a = vectorPartOf(first), b = vectorPartOf(second);
    return quatOf(a * second.w + b * first.w + cross(b, a), first.w * second.w - dot(a, b));
}

Quat normalized(const Quat& rotation) {
    const double length = lengthOf(componentsOf(rotation));
    return std::isnormal(length) ? quatOf(componentsOf(rotation) / length) : Quat();
}

Vec3d rotate(const Vec3d& vector, const Quat& rotation) { return transformDirection(vector, rotationMatrix(rotation)); }

Quat slerp(const Quat& from, const Quat& to, double share) {
    const double cosine = dot(componentsOf(from), componentsOf(to));
    const double angle = std::acos(std::min(std::abs(cosine), 1.0));
    const auto weight = [&](double part) { return angle > 1e-6 ? std::sin(part * angle) / std::sin(angle) : part; };
    return quatOf(componentsOf(from) * weight(1 - share) + componentsOf(to) * (weight(share) * (cosine < 0 ? -1 : 1)));
}

}  // namespace osgserial
