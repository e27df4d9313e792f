#include <osgserial/scene/particle/effects.h>
#include <osgserial/scene/particle/emission.h>
#include <osgserial/scene/particle/operators.h>
#include <osgserial/scene/particle/processors.h>

#include "attractions.h"

namespace samples {
namespace {

Ref<Node> jet(const Vec3f& nozzle) {
    auto drops = named<particle::ParticleSystem>("drops");
    particle::Particle& drop = drops->defaultParticleTemplate;
    drop.shape = particle::Particle::Shape::Hexagon;
    drop.lifeTime = 1.2;
    drop.sizeRange = {0.025F, 0.05F};
    drop.alphaRange = {1, 0.6F};
    drop.colorRange = {{1, 1, 1, 1}, {0.6, 0.85, 1, 1}};

    auto counter = make<particle::ConstantRateCounter>();
    counter->particlesPerSecond = 1200;
    auto placer = make<particle::PointPlacer>();
    placer->center = nozzle;
    auto shooter = make<particle::RadialShooter>();
    shooter->thetaRange = {0.2F, 0.3F};
    shooter->initialSpeedRange = {4.6F, 5.2F};
    auto emitter = named<particle::ModularEmitter>("nozzle");
    emitter->particleSystem = drops;
    emitter->counter = counter;
    emitter->placer = placer;
    emitter->shooter = shooter;

    auto gravity = make<particle::AccelOperator>();
    gravity->acceleration = {0, 0, -9.81F};
    auto program = named<particle::ModularProgram>("gravity");
    program->particleSystem = drops;
    program->operators = {gravity};

    auto updater = make<particle::ParticleSystemUpdater>();
    updater->particleSystems = {drops};

    // A file has no place for the state of a particle system, so it goes on the group.
    const auto spray = paint("spray", {1, 1, 1, 0.9F});
    spray->modes.push_back({GlEnum::Lighting, StateFlags::off});
    return painted(spray, group("jet", {emitter, program, updater, drops}));
}

}  // namespace

Ref<Node> fountain(const FairPaints& paints) {
    return group(
        "fountain",
        {painted(paints.stone, group("masonry", {cylinder("basin", {}, 2.3, 0.45), cone("spout", {}, 0.5, 1.6)})),
         painted(paints.teal, cylinder("water", {}, 2.05, 0.48)), jet({0, 0, 1.5F})});
}

Ref<Node> bonfire(const FairPaints& paints, const Vec3d& place) {
    auto fire = named<particle::FireEffect>("fire");
    fire->textureFileName = "";  // The renderer makes one up.
    fire->position = roundedFloats({place.x, place.y, place.z + 0.4});
    fire->scale = 1.2F;
    fire->intensity = 6;
    fire->wind = {0, 0, 2};
    fire->emitterDuration = 86400;

    const auto log = placed("", cylinder("log", {}, 0.11, 1.2), {0.7, 0, 0}, turn(-35, {0, 1, 0}));
    const auto logs = painted(paint("charred wood", {0.3F, 0.18F, 0.12F, 1}), ringOf("logs", log, 5));
    return group("bonfire",
                 {painted(paints.stone, cylinder("hearth", place, 1.1, 0.15)), placed("", logs, place), fire});
}

}  // namespace samples
