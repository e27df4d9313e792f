#pragma once

// The directions from which a light point can be seen. Angles are in radians.

#include <osgserial/core/math.h>
#include <osgserial/core/object.h>

#include <numbers>

#pragma GCC visibility push(default)
namespace osgserial::sim {

/// Full brightness between two angles, dimming to nothing over `fade` beyond them.
struct AngleRange {
    float minimum = 0;
    float maximum = 0;
    float fade = 0;
    bool operator==(const AngleRange&) const = default;
};

inline constexpr AngleRange allAzimuths{-std::numbers::pi_v<float>, std::numbers::pi_v<float>,
                                        2 * std::numbers::pi_v<float>};
inline constexpr AngleRange allElevations{-std::numbers::pi_v<float> / 2, std::numbers::pi_v<float> / 2, 0};

struct Sector : Object {};

/// Limits the bearing, which turns from +Y towards +X.
struct AzimuthSector : Sector {
    AngleRange azimuth = allAzimuths;
};

/// Limits the angle above the XY plane.
struct ElevationSector : Sector {
    AngleRange elevation = allElevations;
};

struct AzimuthElevationSector : Sector {
    AngleRange azimuth = allAzimuths;
    AngleRange elevation = allElevations;
};

/// Limits the angle from an axis.
struct ConeSector : Sector {
    struct Spread {
        float angle = std::numbers::pi_v<float>;
        float fade = 0;
        bool operator==(const Spread&) const = default;
    };

    Vec3f axis{0, 0, 1};
    Spread spread;
};

/// A lobe around a direction, with a width and a height of its own.
struct DirectionalSector : Sector {
    Vec3f direction{0, 0, 1};
    float lobeRollAngle = 0;
    float horizontalLobeAngle = 2 * std::numbers::pi_v<float>;
    float verticalLobeAngle = 2 * std::numbers::pi_v<float>;
    float fadeAngle = 0;
};

}  // namespace osgserial::sim
#pragma GCC visibility pop
