#pragma once

#include <osgserial/core/math.h>
#include <osgserial/core/object.h>

#include <limits>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::particle {

/// One step of a ModularProgram, applied to every living particle.
struct Operator : Object {};

struct AccelOperator : Operator {
    Vec3f acceleration;
};

struct AngularAccelOperator : Operator {
    Vec3f angularAcceleration;
};

/// Accelerates light particles more than heavy ones.
struct ForceOperator : Operator {
    Vec3f force;
};

/// Slows the particles whose squared speed lies between the cutoffs.
struct DampingOperator : Operator {
    Vec3f damping{1, 1, 1};  ///< For each axis; 1 leaves the velocity as it is.
    float cutoffLow = 0;
    float cutoffHigh = std::numeric_limits<float>::max();
};

/// As DampingOperator, for spin.
struct AngularDampingOperator : Operator {
    Vec3f damping;
    float cutoffLow = 0;
    float cutoffHigh = std::numeric_limits<float>::max();
};

/// The drag of a fluid; at first, of air.
struct FluidFrictionOperator : Operator {
    float fluidDensity = 1.2929F;  ///< Kilograms per cubic metre.
    Vec3f wind;
    float overrideRadius = 0;  ///< Used in place of each particle's radius, unless it is 0.
};

/// A spherical shock wave that pushes particles outwards.
struct ExplosionOperator : Operator {
    Vec3f center;
    float radius = 1;  ///< Where the wave is strongest.
    float magnitude = 1;
    float epsilon = 0.001F;  ///< Keeps the force finite at the centre.
    float sigma = 1;         ///< The width of the wave.
};

/// Pulls particles towards a point.
struct OrbitOperator : Operator {
    Vec3f center;
    float magnitude = 1;
    float epsilon = 0.001F;  ///< Keeps the force finite at the centre.
    float maximumRadius = std::numeric_limits<float>::max();
};

/// A region of space. Its type says which of the other members count.
struct Domain {
    enum class Type {
        Undefined,  ///< OpenSceneGraph reads it as the type of the domain before it.
        Point,      ///< vertex1.
        Line,       ///< From vertex1 to vertex2; radius1 is the length.
        Triangle,   ///< The three vertices, with their plane and basis.
        Rectangle,  ///< The corner vertex1 and the edges vertex2 and vertex3, with their plane and basis.
        Plane,      ///< plane.
        Sphere,     ///< The centre vertex1, and radius1.
        Box,        ///< The corners vertex1 and vertex2.
        Disk,       ///< The centre vertex1, the normal vertex2, the outer radius1 and the inner radius2, with plane.
    };

    Type type = Type::Undefined;
    Plane plane;
    Vec3f vertex1, vertex2, vertex3;
    Vec3f basis1, basis2;  ///< Dot products with these give a point's coordinates along the two edges.
    float radius1 = 0, radius2 = 0;

    bool operator==(const Domain&) const = default;
};

/// Acts on the particles that meet its domains.
struct DomainOperator : Operator {
    std::vector<Domain> domains;
};

struct BounceOperator : DomainOperator {
    float friction = 1;    ///< The share of the velocity along the surface that is lost.
    float resilience = 0;  ///< The share of the velocity across the surface that is kept.
    float cutoff = 0;      ///< Particles that slide more slowly feel no friction.
};

/// Removes the particles whose position, velocity or spin lies inside or outside a domain.
struct SinkOperator : DomainOperator {
    enum class Target { Position = 0, Velocity = 1, AngularVelocity = 2 };
    enum class Strategy { Inside = 0, Outside = 1 };

    Target target = Target::Position;
    Strategy strategy = Strategy::Inside;
};

}  // namespace osgserial::particle
#pragma GCC visibility pop
