// The counters, placers and shooters of emitters, and the operators of programs.

#include <osgserial/scene/particle/emission.h>
#include <osgserial/scene/particle/operators.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

void rangeField(Fields& io, std::string_view key, particle::Range<float>& range) {
    io.line(key, {range.from, range.to});
}

void constantRateFields(Fields& io, particle::ConstantRateCounter& counter) {
    objectFields(io, counter);
    io.field("minimumNumberOfParticlesToCreate", counter.minimumPerFrame);
    io.field("numberOfParticlesPerSecondToCreate", single(counter.particlesPerSecond));
}

void randomRateFields(Fields& io, particle::RandomRateCounter& counter) {
    objectFields(io, counter);
    rangeField(io, "rateRange", counter.rateRange);
}

void centeredPlacerFields(Fields& io, particle::CenteredPlacer& placer) {
    objectFields(io, placer);
    io.field("center", placer.center);
}

void boxPlacerFields(Fields& io, particle::BoxPlacer& placer) {
    centeredPlacerFields(io, placer);
    rangeField(io, "xRange", placer.xRange);
    rangeField(io, "yRange", placer.yRange);
    rangeField(io, "zRange", placer.zRange);
}

void sectorPlacerFields(Fields& io, particle::SectorPlacer& placer) {
    centeredPlacerFields(io, placer);
    rangeField(io, "radiusRange", placer.radiusRange);
    rangeField(io, "phiRange", placer.phiRange);
}

void segmentPlacerFields(Fields& io, particle::SegmentPlacer& placer) {
    objectFields(io, placer);
    io.field("vertex_A", placer.vertexA);
    io.field("vertex_B", placer.vertexB);
}

void multiSegmentFields(Fields& io, particle::MultiSegmentPlacer& placer) {
    objectFields(io, placer);
    io.each(placer.vertices, [&](Vec3d& vertex) { return io.field("vertex", single(vertex)); });
}

void shooterFields(Fields& io, particle::RadialShooter& shooter) {
    objectFields(io, shooter);
    rangeField(io, "thetaRange", shooter.thetaRange);
    rangeField(io, "phiRange", shooter.phiRange);
    rangeField(io, "initialSpeedRange", shooter.initialSpeedRange);
    io.line("initialRotationalSpeedRange",
            {single(shooter.initialRotationalSpeedRange.from), single(shooter.initialRotationalSpeedRange.to)});
}

void accelFields(Fields& io, particle::AccelOperator& step) {
    objectFields(io, step);
    io.field("acceleration", step.acceleration);
}

void angularAccelFields(Fields& io, particle::AngularAccelOperator& step) {
    objectFields(io, step);
    io.field("angularAcceleration", step.angularAcceleration);
}

void forceFields(Fields& io, particle::ForceOperator& step) {
    objectFields(io, step);
    io.field("force", step.force);
}

constexpr auto dampingFields = [](Fields& io, auto& step) {
    objectFields(io, step);
    io.field("damping", step.damping);
    io.line("cutoff", {step.cutoffLow, step.cutoffHigh});
};

void frictionFields(Fields& io, particle::FluidFrictionOperator& step) {
    objectFields(io, step);
    io.field("fluidDensity", step.fluidDensity);
    // A reader of the other formats takes that of air, which is printed in one of these two ways.
    for (const std::string_view air : {"1.8e-05", "1.8e-005"}) io.oldField("fluidViscosity", literal(air));
    float viscosity = 0;
    io.setAside("fluidViscosity", {viscosity});
    io.field("overrideRadius", step.overrideRadius);
    io.field("wind", step.wind);
}

void explosionFields(Fields& io, particle::ExplosionOperator& step) {
    objectFields(io, step);
    io.field("center", step.center);
    io.field("radius", step.radius);
    io.field("magnitude", step.magnitude);
    io.field("epsilon", step.epsilon);
    io.field("sigma", step.sigma);
}

void orbitFields(Fields& io, particle::OrbitOperator& step) {
    objectFields(io, step);
    io.field("center", step.center);
    io.field("magnitude", step.magnitude);
    io.field("epsilon", step.epsilon);
    io.field("maxRadius", step.maximumRadius);
}

// OpenSceneGraph writes the type without quotes, and reads it only with them.
bool domainBlock(Fields& io, particle::Domain& domain) {
    constexpr auto types = sequence(particle::Domain::Type::Undefined, "undefined", "point", "line", "triangle",
                                    "rectangle", "plane", "sphere", "box", "disk");
    return io.block("domain", {named(domain.type, types).as(Value::Style::Quoted)}, [&] {
        io.field("plane", domain.plane);
        io.field("vertices1", domain.vertex1);
        io.field("vertices2", domain.vertex2);
        io.field("vertices3", domain.vertex3);
        io.field("basis1", domain.basis1);
        io.field("basis2", domain.basis2);
        io.line("factors", {domain.radius1, domain.radius2});
    });
}

void domainOperatorFields(Fields& io, particle::DomainOperator& step) {
    objectFields(io, step);
    io.each(step.domains, [&](particle::Domain& domain) { return domainBlock(io, domain); });
}

void bounceFields(Fields& io, particle::BounceOperator& step) {
    domainOperatorFields(io, step);
    io.field("friction", step.friction);
    io.field("resilience", step.resilience);
    io.field("cutoff", step.cutoff);
}

void sinkFields(Fields& io, particle::SinkOperator& step) {
    using Sink = particle::SinkOperator;
    domainOperatorFields(io, step);
    io.field("sinkTarget",
             named(step.target, sequence(Sink::Target::Position, "position", "velocity", "angular_velocity")));
    io.field("sinkStrategy", named(step.strategy, sequence(Sink::Strategy::Inside, "inside", "outside")));
}

}  // namespace

Family particlePartClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<particle::ConstantRateCounter, constantRateFields>("osgParticle::ConstantRateCounter"),
        classOf<particle::RandomRateCounter, randomRateFields>("osgParticle::RandomRateCounter"),
        classOf<particle::PointPlacer, centeredPlacerFields>("osgParticle::PointPlacer"),
        classOf<particle::BoxPlacer, boxPlacerFields>("osgParticle::BoxPlacer"),
        classOf<particle::SectorPlacer, sectorPlacerFields>("osgParticle::SectorPlacer"),
        classOf<particle::SegmentPlacer, segmentPlacerFields>("osgParticle::SegmentPlacer"),
        classOf<particle::MultiSegmentPlacer, multiSegmentFields>("osgParticle::MultiSegmentPlacer"),
        classOf<particle::RadialShooter, shooterFields>("osgParticle::RadialShooter"),
        classOf<particle::AccelOperator, accelFields>("osgParticle::AccelOperator"),
        classOf<particle::AngularAccelOperator, angularAccelFields>("osgParticle::AngularAccelOperator"),
        classOf<particle::ForceOperator, forceFields>("osgParticle::ForceOperator"),
        classOf<particle::DampingOperator, dampingFields>("osgParticle::DampingOperator"),
        classOf<particle::AngularDampingOperator, dampingFields>("osgParticle::AngularDampingOperator"),
        classOf<particle::FluidFrictionOperator, frictionFields>("osgParticle::FluidFrictionOperator"),
        classOf<particle::ExplosionOperator, explosionFields>("osgParticle::ExplosionOperator"),
        classOf<particle::OrbitOperator, orbitFields>("osgParticle::OrbitOperator"),
        classOf<particle::DomainOperator, domainOperatorFields>("osgParticle::DomainOperator"),
        classOf<particle::BounceOperator, bounceFields>("osgParticle::BounceOperator"),
        classOf<particle::SinkOperator, sinkFields>("osgParticle::SinkOperator"),
    };
    return classes;
}

}  // namespace osgserial::legacy
