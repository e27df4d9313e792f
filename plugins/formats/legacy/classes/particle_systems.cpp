// Particle systems, the nodes that work on them, and ready-made effects.

#include <osgserial/scene/particle/effects.h>
#include <osgserial/scene/particle/processors.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

using particle::Particle;
using particle::ParticleSystem;

bool particleTemplate(Fields& io, Particle& pattern) {
    constexpr auto shapes =
        sequence(Particle::Shape::Point, "POINT", "QUAD", "QUAD_TRIANGLESTRIP", "HEXAGON", "LINE", "USER");
    const auto interpolator = [&](std::string_view key, Ref<particle::Interpolator>& member) {
        if (io.wants(member != nullptr)) io.block(key, {}, [&] { io.object(member); });
    };
    if (pattern.drawable) io.lose("drawables of particles");
    io.holds(pattern);
    return io.block("particleTemplate", {}, [&] {
        io.field("shape", named(pattern.shape, shapes));
        io.field("lifeTime", single(pattern.lifeTime));
        io.line("sizeRange", {pattern.sizeRange.from, pattern.sizeRange.to});
        io.line("alphaRange", {pattern.alphaRange.from, pattern.alphaRange.to});
        io.line("colorRange", {single(pattern.colorRange.from), single(pattern.colorRange.to)});
        io.field("position", single(pattern.position));
        io.field("velocity", single(pattern.velocity));
        io.field("angle", single(pattern.angle));
        io.field("angularVelocity", single(pattern.angularVelocity));
        io.field("radius", pattern.radius);
        io.field("mass", pattern.mass);
        // OpenSceneGraph adds one to the count whenever it reads it.
        if (io.wants(pattern.textureTiles != Particle::TextureTiles{}))
            io.line("textureTile",
                    {pattern.textureTiles.columns, pattern.textureTiles.rows, pattern.textureTiles.count});
        interpolator("sizeInterpolator", pattern.sizeInterpolator);
        interpolator("alphaInterpolator", pattern.alphaInterpolator);
        interpolator("colorInterpolator", pattern.colorInterpolator);
    });
}

void particleSystemFields(Fields& io, ParticleSystem& system) {
    constexpr int lastVersionWithParticleState = 155;
    drawableFields(io, system);
    if (system.stateSet || system.cullCallback) io.limitFileVersion(lastVersionWithParticleState);
    io.field("particleAlignment",
             named(system.alignment, sequence(ParticleSystem::Alignment::Billboard, "BILLBOARD", "FIXED")));
    io.field("particleScaleReferenceFrame",
             named(system.scaleFrame,
                   sequence(ParticleSystem::ScaleFrame::Local, "LOCAL_COORDINATES", "WORLD_COORDINATES")));
    io.field("alignVectorX", system.alignVectorX);
    io.field("alignVectorY", system.alignVectorY);
    io.field("useVertexArray", system.useVertexArray);
    io.field("useShaders", system.useShaders);
    io.field("doublePassRendering", system.doublePassRendering);
    io.field("frozen", system.frozen);
    io.field("freezeOnCull", system.freezeOnCull);
    io.field("defaultBoundingBox", single(system.defaultBoundingBox));
    io.field("sortMode", named(system.sortMode, sequence(ParticleSystem::SortMode::None, "NO_SORT",
                                                         "SORT_FRONT_TO_BACK", "SORT_BACK_TO_FRONT")));
    io.field("visibilityDistance", system.visibilityDistance);
    particleTemplate(io, system.defaultParticleTemplate);
}

void particleUpdaterFields(Fields& io, particle::ParticleSystemUpdater& updater) {
    nodeFields(io, updater);
    io.objects(updater.particleSystems);
}

void processorFields(Fields& io, particle::ParticleProcessor& processor) {
    nodeFields(io, processor);
    io.object(processor.particleSystem);
    io.field("enabled", processor.enabled);
    io.field("referenceFrame", named(processor.referenceFrame, relativeOrAbsolute));
    io.field("endless", processor.endless);
    io.field("lifeTime", single(processor.lifeTime));
    io.field("startTime", single(processor.startTime));
    io.field("currentTime", single(processor.currentTime));
    io.field("resetTime", single(processor.resetTime));
}

void emitterFields(Fields& io, particle::ModularEmitter& emitter) {
    processorFields(io, emitter);
    io.field("useDefaultTemplate", emitter.useDefaultTemplate);
    Particle pattern = emitter.particleTemplate.value_or(Particle());
    if (io.wants(emitter.particleTemplate.has_value()) && particleTemplate(io, pattern)) {
        io.set(emitter.particleTemplate, pattern);
        io.set(emitter.useDefaultTemplate, false);
    }
    io.object(emitter.counter);
    io.object(emitter.placer);
    io.object(emitter.shooter);
}

void modularProgramFields(Fields& io, particle::ModularProgram& program) {
    processorFields(io, program);
    io.objects(program.operators);
}

void fluidProgramFields(Fields& io, particle::FluidProgram& program) {
    processorFields(io, program);
    io.field("acceleration", program.acceleration);
    io.field("viscosity", program.fluidViscosity);
    io.field("density", program.fluidDensity);
    io.field("wind", program.wind);
}

/// A reader builds the children from the settings.
void particleEffectFields(Fields& io, particle::ParticleEffect& effect) {
    nodeFields(io, effect);
    io.holds(effect.children);
    io.field("textFileName", effect.textureFileName);
    io.field("position", effect.position);
    io.field("scale", effect.scale);
    io.field("intensity", effect.intensity);
    io.field("startTime", single(effect.startTime));
    io.field("emitterDuration", single(effect.emitterDuration));
    Vec4f from;
    Vec4f to;
    io.setAside("particleDuration", {from.x});
    io.setAside("particleSizeRange", {from.x, to.x});
    io.setAside("particleAlphaRange", {from.x, to.x});
    io.setAside("particleColorRange", {from, to});
    io.field("wind", effect.wind);
    bool hasOwnSystem = !effect.particleSystem;
    io.field("useLocalParticleSystem", hasOwnSystem);
    io.object(effect.particleSystem);
}

}  // namespace

Family particleSystemClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<ParticleSystem, particleSystemFields>("osgParticle::ParticleSystem"),
        classOf<particle::ConnectedParticleSystem, particleSystemFields>("osgParticle::ConnectedParticleSystem"),
        classOf<particle::ParticleSystemUpdater, particleUpdaterFields>("osgParticle::ParticleSystemUpdater"),
        classOf<particle::ModularEmitter, emitterFields>("osgParticle::ModularEmitter"),
        classOf<particle::ModularProgram, modularProgramFields>("osgParticle::ModularProgram"),
        classOf<particle::FluidProgram, fluidProgramFields>("osgParticle::FluidProgram"),
        classOf<particle::ExplosionEffect, particleEffectFields>("osgParticle::ExplosionEffect"),
        classOf<particle::ExplosionDebrisEffect, particleEffectFields>("osgParticle::ExplosionDebrisEffect"),
        classOf<particle::FireEffect, particleEffectFields>("osgParticle::FireEffect"),
        classOf<particle::SmokeEffect, particleEffectFields>("osgParticle::SmokeEffect"),
        classOf<particle::SmokeTrailEffect, particleEffectFields>("osgParticle::SmokeTrailEffect"),
        classOf<particle::LinearInterpolator, objectFields>("osgParticle::LinearInterpolator"),
    };
    return classes;
}

}  // namespace osgserial::legacy
