// The expected velocities are those that OpenSceneGraph 3.6.5 gives the same particle in a step of 1/60 s.

#include <osgserial/math/box_probes.h>

#include "animated_scenes.h"
#include "gl/particles/emission.h"
#include "gl/particles/forces.h"

namespace osgserial::test {
namespace {

using DomainKind = particle::Domain::Type;

gl::LiveParticle afterProgram(const particle::Program& program, const Matrix& toWorld = {}) {
    static const particle::Particle pattern;
    std::array<gl::LiveParticle, 1> particles{{{&pattern, {1, 2, 0.01}, {3, 1, -4}, {}, {6, 0, 0}}}};
    gl::applyProgram(program, toWorld, particles);
    return particles[0];
}

template <class Operator>
gl::LiveParticle afterOperator(const std::function<void(Operator&)>& setUp, const Matrix& toWorld = {}) {
    const auto made = make<Operator>();
    setUp(*made);
    particle::ModularProgram program;
    program.operators = {nullptr, made};
    return afterProgram(program, toWorld);
}

particle::Domain flatDomain(DomainKind type, float width) {
    return {type, {0, 0, 1, 0}, {}, {}, {}, {1 / width, 0, 0}, {0, 1 / width, 0}, width, 1};
}

particle::Domain ballDomain(float radius) { return {DomainKind::Sphere, {}, {1, 2, -1}, {}, {}, {}, {}, radius}; }

BoundingBoxd boxOfBirths(const Ref<particle::Placer>& placer) {
    particle::ModularEmitter emitter;
    emitter.placer = placer;
    const particle::ParticleSystem system;
    const gl::Emission emission(emitter, system);
    gl::Random random{1};
    BoundingBoxd box;
    for (int i = 0; i < 2000; ++i) {
        const Vec3d position = emission.bear(random).position;
        enclose(box, {position, position});
    }
    return box;
}

bool birthsFill(const Ref<particle::Placer>& placer, const Vec3d& minimum, const Vec3d& maximum) {
    const BoundingBoxd box = boxOfBirths(placer);
    return isNear(box.minimum, minimum, 0.1) && isNear(box.maximum, maximum, 0.1);
}

}  // namespace

TEST_CASE("accelerations and forces turn with their program") {
    const Matrix quarterTurn = rotationMatrix({0, 0, 1, 1});
    const auto accelerate = [](auto& it) { it.acceleration = {60, 0, 0}; };
    CHECK(isNear(afterOperator<particle::AccelOperator>(accelerate, quarterTurn).velocity, {3, 2, -4}));
    CHECK(isNear(afterOperator<particle::ForceOperator>([](auto& it) { it.force = {6, 0, 0}; }).velocity, {4, 1, -4}));
    const auto spinUp = [](auto& it) { it.angularAcceleration = {0, 0, 60}; };
    CHECK(isNear(afterOperator<particle::AngularAccelOperator>(spinUp).spin, {6, 0, 1}));
}

TEST_CASE("damping and fluids slow a particle") {
    const auto damp = [](auto& it) { it.damping = {0.5F, 0.2F, 1}; };
    CHECK(isNear(afterOperator<particle::DampingOperator>(damp).velocity, {2.975, 0.986667, -4}));
    CHECK(isNear(afterOperator<particle::AngularDampingOperator>(damp).spin, {5.95, 0, 0}));
    const auto blow = [](auto& it) { it.wind = {1, 0, 0}; };
    CHECK(isNear(afterOperator<particle::FluidFrictionOperator>(blow).velocity, {2.950342, 0.975171, -3.900684}));
    particle::FluidProgram air;
    air.wind = {1, 0, 0};
    CHECK(isNear(afterProgram(air).velocity, {2.844051, 0.922026, -3.780765}));
}

TEST_CASE("an explosion pushes and an orbit pulls") {
    const auto explode = [](auto& it) { it.magnitude = 100, it.radius = 2, it.sigma = 0.5; };
    CHECK(isNear(afterOperator<particle::ExplosionOperator>(explode).velocity, {3.106370, 1.212740, -3.998936}));
    const auto pull = [](auto& it) { it.magnitude = 100; };
    CHECK(isNear(afterOperator<particle::OrbitOperator>(pull).velocity, {2.850963, 0.701926, -4.001491}));
}

TEST_CASE("a particle bounces off the domains that it would go through") {
    const auto bouncesOff = [](const particle::Domain& domain) {
        const auto setUp = [&](auto& it) { it.domains = {domain}, it.friction = 0.25, it.resilience = 0.5; };
        return isNear(afterOperator<particle::BounceOperator>(setUp).velocity, {2.25, 0.75, 2});
    };
    CHECK(bouncesOff(flatDomain(DomainKind::Plane, 1)));
    for (const DomainKind type : {DomainKind::Disk, DomainKind::Triangle, DomainKind::Rectangle}) {
        CHECK(bouncesOff(flatDomain(type, 3.5)));
        CHECK(!bouncesOff(flatDomain(type, 1.5)));
    }
    CHECK(bouncesOff(ballDomain(1)));
    CHECK(!bouncesOff(ballDomain(2)));
}

TEST_CASE("a sink takes what is inside or outside its domain") {
    using Sink = particle::SinkOperator;
    const auto sinks = [](const particle::Domain& domain, Sink::Strategy strategy = {}, Sink::Target target = {}) {
        return afterOperator<Sink>([&](Sink& it) { it.domains = {domain}, it.strategy = strategy, it.target = target; })
            .isSunk;
    };
    CHECK(sinks(flatDomain(DomainKind::Plane, 1)));
    CHECK(sinks(ballDomain(2)));
    CHECK(!sinks(ballDomain(1)));
    CHECK(sinks(ballDomain(1), Sink::Strategy::Outside));
    CHECK(sinks({DomainKind::Box, {}, {2, 0, -5}, {4, 2, 0}, {}, {}, {}}, {}, Sink::Target::Velocity));
    CHECK(sinks({DomainKind::Line, {}, {}, {9, 0, 0}, {}, {}, {}}, {}, Sink::Target::AngularVelocity));
    CHECK(sinks({DomainKind::Point, {}, {3, 1, -4}, {}, {}, {}, {}}, {}, Sink::Target::Velocity));
}

TEST_CASE("each placer fills its figure") {
    const auto point = make<particle::PointPlacer>();
    point->center = {0, 0, 5};
    CHECK(birthsFill(point, {0, 0, 5}, {0, 0, 5}));
    CHECK(birthsFill(make<particle::BoxPlacer>(), {-1, -1, -1}, {1, 1, 1}));
    CHECK(birthsFill(make<particle::SegmentPlacer>(), {-1, 0, 0}, {1, 0, 0}));
    const auto halfDisk = make<particle::SectorPlacer>();
    halfDisk->phiRange.to /= 2;
    CHECK(birthsFill(halfDisk, {-1, 0, 0}, {1, 1, 0}));
    const auto corner = make<particle::MultiSegmentPlacer>();
    corner->vertices = {{}, {2, 0, 0}, {2, 3, 0}};
    CHECK(birthsFill(corner, {}, {2, 3, 0}));
    const auto ring = make<particle::CompositePlacer>();
    ring->placers = {point, corner, ring};
    CHECK(birthsFill(ring, {}, {2, 3, 5}));
    ring->placers.clear();
}

TEST_CASE("counters give their mean rate") {
    const auto birthsInTenSeconds = [](const Ref<particle::Counter>& counter) {
        particle::ModularEmitter emitter;
        emitter.counter = counter;
        const particle::ParticleSystem system;
        std::int64_t births = 0;
        for (int step = 1; step <= 600; ++step) births += gl::Emission(emitter, system).countAt(step, 1, 1);
        return births;
    };
    const auto constant = make<particle::ConstantRateCounter>();
    constant->particlesPerSecond = 7;
    CHECK(birthsInTenSeconds(constant) == 70);
    constant->minimumPerFrame = 2;
    CHECK(birthsInTenSeconds(constant) == 1200);
    const auto random = make<particle::RandomRateCounter>();
    random->rateRange = {10, 30};
    CHECK(std::abs(birthsInTenSeconds(random) - 200) <= 1);
}

}  // namespace osgserial::test
