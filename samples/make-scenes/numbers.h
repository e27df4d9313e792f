#pragma once

#include <osgserial/math/quaternions.h>

#include <cmath>
#include <numbers>

namespace samples {

using namespace osgserial;

/// Short numbers read well, and hide the last bits, in which machines differ. The nudge settles ties the same way.
inline double rounded(double value, int digits = 2) {
    const double scale = std::pow(10, digits);
    return std::floor(value * scale + 0.500001) / scale;
}

inline float roundedFloat(double value, int digits = 2) { return static_cast<float>(rounded(value, digits)); }
inline Vec3d rounded(const Vec3d& v) { return {rounded(v.x), rounded(v.y), rounded(v.z)}; }
inline Vec3f roundedFloats(const Vec3d& v) { return {roundedFloat(v.x), roundedFloat(v.y), roundedFloat(v.z)}; }

inline double radians(double degrees) { return degrees * std::numbers::pi / 180; }

inline Vec3d onCircle(double radius, double degrees, double z = 0) {
    return {radius * std::cos(radians(degrees)), radius * std::sin(radians(degrees)), z};
}

inline Quat turn(double degrees, const Vec3d& axis = {0, 0, 1}) {
    const auto [x, y, z, w] = rotationAbout(axis, radians(degrees));
    return {rounded(x, 4), rounded(y, 4), rounded(z, 4), rounded(w, 4)};
}

/// Between 0 and 1. It looks random, and is the same on every machine.
inline double scatter(int first, int second = 0) {
    auto bits = static_cast<std::uint32_t>(first) * 0x9E3779B1U + static_cast<std::uint32_t>(second) * 0x7FEB352DU + 1;
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (bits >> 8) / 0x1p24;
}

}  // namespace samples
