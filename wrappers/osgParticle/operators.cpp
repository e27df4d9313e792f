// The operators of a ModularProgram.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/particle/operators.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "osgParticle/families.h"

namespace osgserial::particle {
namespace {

constexpr auto domainTypes = [] {
    using enum Domain::Type;
    return names<Domain::Type>({
        {"UNDEFINED", Undefined},
        {"POINT", Point},
        {"LINE", Line},
        {"TRIANGLE", Triangle},
        {"RECTANGLE", Rectangle},
        {"PLANE", Plane},
        {"SPHERE", Sphere},
        {"BOX", Box},
        {"DISK", Disk},
    });
}();

// Unlike an enum, the type of a domain is a word in binary too.
void domainType(InputStream& in, Domain::Type& type) {
    const std::string_view name = in.iterator().readWord();
    const auto* entry = std::ranges::find(domainTypes, name, &NamedValue::name);
    if (entry == domainTypes.end()) in.fail("unknown type of particle domain \"" + std::string(name) + '"');
    type = static_cast<Domain::Type>(entry->value);
}

void domainType(OutputStream& out, Domain::Type type) {
    const auto* entry = std::ranges::find(domainTypes, static_cast<std::int32_t>(type), &NamedValue::value);
    const bool hasName = entry != domainTypes.end();
    if (!hasName) out.reportLoss("a type of particle domain that has no name");
    out.iterator().writeWord(hasName ? entry->name : "UNDEFINED");
}

constexpr auto domainList = [](auto& io, auto& domains) {
    io.list(domains, [&](auto& domain) {
        io.items("Domain");
        domainType(io, domain.type);
        io.block([&] {
            io.line("Plane", domain.plane);
            io.line("Vertices1", domain.vertex1);
            io.line("Vertices2", domain.vertex2);
            io.line("Vertices3", domain.vertex3);
            io.line("Basis1", domain.basis1);
            io.line("Basis2", domain.basis2);
            io.line("Factors", domain.radius1, domain.radius2);
        });
    });
};

constexpr auto sinkTargets = [] {
    using enum SinkOperator::Target;
    return names<SinkOperator::Target>({
        {"SINK_POSITION", Position},
        {"SINK_VELOCITY", Velocity},
        {"SINK_ANGULAR_VELOCITY", AngularVelocity},
    });
}();

constexpr auto sinkStrategies = [] {
    using enum SinkOperator::Strategy;
    return names<SinkOperator::Strategy>({{"SINK_INSIDE", Inside}, {"SINK_OUTSIDE", Outside}});
}();

OSGSERIAL_WRAPPER(operatorWrapper, Operator, "osgParticle::Operator", "osg::Object osgParticle::Operator");

OSGSERIAL_WRAPPER(accelWrapper, AccelOperator, "osgParticle::AccelOperator",
    "osg::Object osgParticle::Operator osgParticle::AccelOperator",
    OSGSERIAL_VEC3F(Acceleration, acceleration));

OSGSERIAL_WRAPPER(angularAccelWrapper, AngularAccelOperator, "osgParticle::AngularAccelOperator",
    "osg::Object osgParticle::Operator osgParticle::AngularAccelOperator",
    OSGSERIAL_VEC3F(AngularAcceleration, angularAcceleration));

OSGSERIAL_WRAPPER(forceWrapper, ForceOperator, "osgParticle::ForceOperator",
    "osg::Object osgParticle::Operator osgParticle::ForceOperator",
    OSGSERIAL_VEC3F(Force, force));

OSGSERIAL_WRAPPER(dampingWrapper, DampingOperator, "osgParticle::DampingOperator",
    "osg::Object osgParticle::Operator osgParticle::DampingOperator",
    OSGSERIAL_VEC3F(Damping, damping),
    OSGSERIAL_FLOAT(CutoffLow, cutoffLow),
    OSGSERIAL_FLOAT(CutoffHigh, cutoffHigh));

OSGSERIAL_WRAPPER(angularDampingWrapper, AngularDampingOperator, "osgParticle::AngularDampingOperator",
    "osg::Object osgParticle::Operator osgParticle::AngularDampingOperator",
    OSGSERIAL_VEC3F(Damping, damping),
    OSGSERIAL_FLOAT(CutoffLow, cutoffLow),
    OSGSERIAL_FLOAT(CutoffHigh, cutoffHigh));

// Files hold the density twice, and no viscosity.
OSGSERIAL_WRAPPER(fluidFrictionWrapper, FluidFrictionOperator, "osgParticle::FluidFrictionOperator",
    "osg::Object osgParticle::Operator osgParticle::FluidFrictionOperator",
    OSGSERIAL_FLOAT(FluidDensity, fluidDensity),
    OSGSERIAL_FLOAT(FluidDensity, fluidDensity),
    OSGSERIAL_VEC3F(Wind, wind),
    OSGSERIAL_FLOAT(OverrideRadius, overrideRadius));

OSGSERIAL_WRAPPER(explosionWrapper, ExplosionOperator, "osgParticle::ExplosionOperator",
    "osg::Object osgParticle::Operator osgParticle::ExplosionOperator",
    OSGSERIAL_VEC3F(Center, center),
    OSGSERIAL_FLOAT(Radius, radius),
    OSGSERIAL_FLOAT(Magnitude, magnitude),
    OSGSERIAL_FLOAT(Epsilon, epsilon),
    OSGSERIAL_FLOAT(Sigma, sigma));

OSGSERIAL_WRAPPER(orbitWrapper, OrbitOperator, "osgParticle::OrbitOperator",
    "osg::Object osgParticle::Operator osgParticle::OrbitOperator",
    OSGSERIAL_VEC3F(Center, center),
    OSGSERIAL_FLOAT(Magnitude, magnitude),
    OSGSERIAL_FLOAT(Epsilon, epsilon),
    OSGSERIAL_FLOAT(MaxRadius, maximumRadius));

OSGSERIAL_WRAPPER(domainWrapper, DomainOperator, "osgParticle::DomainOperator",
    "osg::Object osgParticle::Operator osgParticle::DomainOperator",
    OSGSERIAL_USER(Domains, domains, domainList));

OSGSERIAL_WRAPPER(bounceWrapper, BounceOperator, "osgParticle::BounceOperator",
    "osg::Object osgParticle::Operator osgParticle::DomainOperator osgParticle::BounceOperator",
    OSGSERIAL_FLOAT(Friction, friction),
    OSGSERIAL_FLOAT(Resilience, resilience),
    OSGSERIAL_FLOAT(Cutoff, cutoff));

OSGSERIAL_WRAPPER(sinkWrapper, SinkOperator, "osgParticle::SinkOperator",
    "osg::Object osgParticle::Operator osgParticle::DomainOperator osgParticle::SinkOperator",
    OSGSERIAL_ENUM(SinkTarget, target, sinkTargets),
    OSGSERIAL_ENUM(SinkStrategy, strategy, sinkStrategies));

}  // namespace

void addOperatorWrappers(Registry& registry) {
    registry.add({operatorWrapper, accelWrapper, angularAccelWrapper, forceWrapper, dampingWrapper,
                  angularDampingWrapper, fluidFrictionWrapper, explosionWrapper, orbitWrapper, domainWrapper,
                  bounceWrapper, sinkWrapper});
}

}  // namespace osgserial::particle
