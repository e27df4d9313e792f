#include "particles/forces.h"

#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <numbers>

#include "particles/domains.h"

namespace osgserial::gl {
namespace {

/// What each kind of operator does to one particle in one step.
class Forces {
public:
    explicit Forces(const Matrix& toWorld) : toWorld_(toWorld), fromWorld_(inverseOf(toWorld).value_or(Matrix())) {}

    void apply(const particle::AccelOperator& given, LiveParticle& each) const {
        each.velocity = each.velocity + turned(given.acceleration) * particleStep;
    }

    void apply(const particle::AngularAccelOperator& given, LiveParticle& each) const {
        each.spin = each.spin + turned(given.angularAcceleration) * particleStep;
    }

    void apply(const particle::ForceOperator& given, LiveParticle& each) const {
        each.velocity = each.velocity + turned(given.force) * (particleStep / each.pattern->mass);
    }

    static void apply(const particle::DampingOperator& given, LiveParticle& each) { damp(given, each.velocity); }
    static void apply(const particle::AngularDampingOperator& given, LiveParticle& each) { damp(given, each.spin); }

    static void apply(const particle::FluidFrictionOperator& given, LiveParticle& each) {
        constexpr double viscosityOfAir = 1.8e-5;  // Files have no place for another.
        const double radius = given.overrideRadius > 0 ? given.overrideRadius : each.pattern->radius;
        const Vec3d flow = each.velocity - inDoubles(given.wind);
        const double drag =
            viscous(viscosityOfAir) * radius + dense(given.fluidDensity) * radius * radius * lengthOf(flow);
        each.velocity = each.velocity - flow * std::fmin(drag / each.pattern->mass * particleStep, 1);
    }

    static void apply(const particle::FluidProgram& given, LiveParticle& each) {
        constexpr double withoutOvershooting = 0.8;
        const double radius = each.pattern->radius, mass = each.pattern->mass;
        const double area = std::numbers::pi * radius * radius, displaced = area * radius * 4 / 3 * given.fluidDensity;
        const Vec3d flow = each.velocity - inDoubles(given.wind);
        const double drag = area * (viscous(given.fluidViscosity) + dense(given.fluidDensity) * lengthOf(flow));
        const double slowing = drag / mass * particleStep;
        each.velocity = each.velocity + inDoubles(given.acceleration) * ((1 - displaced / mass) * particleStep) -
                        flow * (slowing > 1 ? withoutOvershooting : slowing);
    }

    void apply(const particle::ExplosionOperator& given, LiveParticle& each) const {
        const Vec3d away = each.position - placed(given.center);
        const double deviations = (lengthOf(away) - given.radius) / given.sigma;
        const double wave = std::exp(-deviations * deviations / 2) / (given.sigma * std::sqrt(2 * std::numbers::pi));
        each.velocity = each.velocity + fading(away, given.epsilon) * (wave * given.magnitude);
    }

    void apply(const particle::OrbitOperator& given, LiveParticle& each) const {
        const Vec3d inwards = placed(given.center) - each.position;
        if (lengthOf(inwards) < given.maximumRadius)
            each.velocity = each.velocity + fading(inwards, given.epsilon) * given.magnitude;
    }

    void apply(const particle::BounceOperator& given, LiveParticle& each) const {
        for (const particle::Domain& domain : given.domains) {
            const Vec3d velocity = transformDirection(each.velocity, fromWorld_);
            const std::optional<Vec3d> normal =
                normalOfImpact(domain, transformPoint(each.position, fromWorld_), velocity * particleStep);
            if (!normal) continue;
            const Vec3d across = *normal * dot(velocity, *normal), along = velocity - across;
            const double kept = dot(along, along) > given.cutoff ? 1 - given.friction : 1;
            each.velocity = transformDirection(along * kept - across * given.resilience, toWorld_);
        }
    }

    void apply(const particle::SinkOperator& given, LiveParticle& each) const {
        using Sink = particle::SinkOperator;
        const Vec3d value =
            given.target == Sink::Target::Position
                ? transformPoint(each.position, fromWorld_)
                : transformDirection(given.target == Sink::Target::Velocity ? each.velocity : each.spin, fromWorld_);
        for (const particle::Domain& domain : given.domains)
            each.isSunk = each.isSunk || domainHolds(domain, value) == (given.strategy == Sink::Strategy::Inside);
    }

    template <class... Kinds>
    void applyIfAnyOf(const Object* object, std::span<LiveParticle> particles) const {
        const auto applyIf = [&](const auto* given) {
            if (given == nullptr) return false;
            for (LiveParticle& each : particles) this->apply(*given, each);
            return true;
        };
        static_cast<void>((... || applyIf(dynamic_cast<const Kinds*>(object))));
    }

private:
    static double viscous(double viscosity) { return 6 * std::numbers::pi * viscosity; }
    static double dense(double density) { return 0.2 * std::numbers::pi * density; }

    /// A step of an acceleration that falls with the square of the distance.
    static Vec3d fading(const Vec3d& way, double epsilon) {
        return normalized(way) * (particleStep / (epsilon + dot(way, way)));
    }

    static void damp(const auto& given, Vec3d& speed) {
        if (dot(speed, speed) < given.cutoffLow || dot(speed, speed) > given.cutoffHigh) return;
        const auto kept = [](double damping) { return 1 - (1 - damping) * particleStep; };
        speed = {speed.x * kept(given.damping.x), speed.y * kept(given.damping.y), speed.z * kept(given.damping.z)};
    }

    Vec3d turned(const Vec3f& direction) const { return transformDirection(inDoubles(direction), toWorld_); }
    Vec3d placed(const Vec3f& point) const { return transformPoint(inDoubles(point), toWorld_); }

    Matrix toWorld_;
    Matrix fromWorld_;
};

}  // namespace

void applyProgram(const particle::Program& program, const Matrix& toWorld, std::span<LiveParticle> particles) {
    const Forces forces(toWorld);
    const auto* modular = dynamic_cast<const particle::ModularProgram*>(&program);
    if (modular == nullptr) return forces.applyIfAnyOf<particle::FluidProgram>(&program, particles);
    for (const Ref<particle::Operator>& each : modular->operators) {
        forces.applyIfAnyOf<particle::AccelOperator, particle::FluidFrictionOperator, particle::ForceOperator,
                            particle::AngularAccelOperator, particle::DampingOperator, particle::AngularDampingOperator,
                            particle::ExplosionOperator, particle::OrbitOperator, particle::BounceOperator,
                            particle::SinkOperator>(each.get(), particles);
    }
}

std::size_t complexityOf(const particle::Program& program) {
    const auto* modular = dynamic_cast<const particle::ModularProgram*>(&program);
    if (modular == nullptr) return 1;
    std::size_t complexity = modular->operators.size();
    for (const Ref<particle::Operator>& each : modular->operators) {
        if (const auto bounded = as<particle::DomainOperator>(each)) complexity += bounded->domains.size();
    }
    return complexity;
}

}  // namespace osgserial::gl
