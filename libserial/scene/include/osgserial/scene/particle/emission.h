#pragma once

// The parts of a ModularEmitter: how many particles are born, where, and how fast they leave.

#include <osgserial/scene/particle/particle.h>

#include <cstdint>
#include <numbers>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::particle {

/// Decides how many particles are born.
struct Counter : Object {};

struct ConstantRateCounter : Counter {
    std::int32_t minimumPerFrame = 0;
    double particlesPerSecond = 0;
};

struct VariableRateCounter : Counter {
    Range<float> rateRange{1, 1};  ///< Particles per second.
};

struct RandomRateCounter : VariableRateCounter {};

/// Decides where a particle is born.
struct Placer : Object {};

struct CenteredPlacer : Placer {
    Vec3f center;
};

struct PointPlacer : CenteredPlacer {};

/// Anywhere in a box, measured from the centre.
struct BoxPlacer : CenteredPlacer {
    Range<float> xRange{-1, 1};
    Range<float> yRange{-1, 1};
    Range<float> zRange{-1, 1};
};

/// Anywhere in a sector of a ring, parallel to the XY plane.
struct SectorPlacer : CenteredPlacer {
    Range<float> radiusRange{0, 1};
    Range<float> phiRange{0, 2 * std::numbers::pi_v<float>};  ///< Radians about the Z axis.
};

struct SegmentPlacer : Placer {
    Vec3f vertexA{-1, 0, 0};
    Vec3f vertexB{1, 0, 0};
};

/// Anywhere along a polyline.
struct MultiSegmentPlacer : Placer {
    std::vector<Vec3d> vertices;
};

/// Picks one of its placers for each particle.
struct CompositePlacer : Placer {
    std::vector<Ref<Placer>> placers;
};

/// Decides the velocity that a particle is born with.
struct Shooter : Object {};

struct RadialShooter : Shooter {
    Range<float> thetaRange{0, std::numbers::pi_v<float> / 8};  ///< Radians away from the Z axis.
    Range<float> phiRange{0, 2 * std::numbers::pi_v<float>};    ///< Radians about the Z axis.
    Range<float> initialSpeedRange{10, 10};
    Range<Vec3d> initialRotationalSpeedRange;  ///< Radians per second about each axis.
};

}  // namespace osgserial::particle
#pragma GCC visibility pop
