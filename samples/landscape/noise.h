#pragma once

#include <osgserial/core/math.h>

#include <algorithm>
#include <cmath>

namespace landscape {

using namespace osgserial;

/// 0 up to `from`, 1 from `to` on, and smooth between. `to` may be the lesser.
inline double ramp(double from, double to, double value) {
    const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

struct Noise {
    std::uint32_t seed = 0;

    /// From 0 to 1.
    double random(int x, int y) const {
        auto bits = static_cast<std::uint32_t>(x) * 0x9E3779B1U ^ static_cast<std::uint32_t>(y) * 0x85EBCA77U;
        bits += seed * 0xC2B2AE3DU;
        for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
        return (bits >> 8) / 0x1p24;
    }

    /// Bumps of about 1 across, from -1 to 1. They repeat after `period`, which is a power of two.
    double smooth(double x, double y, int period = 1 << 20) const {
        const int column = static_cast<int>(std::floor(x)), row = static_cast<int>(std::floor(y));
        x -= column;
        y -= row;
        const auto corner = [&](int right, int up) {
            const double slopes = 256 * random((column + right) & (period - 1), (row + up) & (period - 1));
            const double first = std::floor(slopes);
            return (first / 128 - 1) * (x - right) + (2 * (slopes - first) - 1) * (y - up);
        };
        const auto blend = [](double from, double to, double share) { return from + (to - from) * ramp(0, 1, share); };
        return 1.8 * blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y);
    }

    /// Bumps upon bumps, each half as wide and `roughness` times as high.
    double layered(double x, double y, int octaves, double roughness = 0.5, int period = 1 << 20) const {
        double sum = 0, weight = 1;
        for (int octave = 0; octave < octaves; ++octave, weight *= roughness)
            sum += weight * other(octave).smooth(x * (1 << octave), y * (1 << octave), period << octave);
        return sum;
    }

    Noise other(int number) const { return {seed * 31 + static_cast<std::uint32_t>(number) + 1}; }
};

}  // namespace landscape
