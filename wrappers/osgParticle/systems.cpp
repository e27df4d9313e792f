// Particle systems, the nodes that work on them, and ready-made effects.

#include <osgserial/core/registry.h>
#include <osgserial/scene/particle/effects.h>
#include <osgserial/scene/particle/processors.h>
#include <osgserial/wrappers/layouts.h>

#include "namespaces.h"
#include "osg/shared_names.h"
#include "osgParticle/families.h"

namespace osgserial::particle {
namespace {

constexpr int lastVersionWithParticleDrawable = 144;

/// OpenSceneGraph 3.6 leaves out a particle's Drawable even when it writes a version in which it expects one.
constexpr LayoutVariant withoutParticleDrawable{.name = "particle-without-drawable",
                                                .possible = {.last = lastVersionWithParticleDrawable}};

constexpr auto particleShapes = [] {
    using enum Particle::Shape;
    return names<Particle::Shape>({
        {"POINT", Point},
        {"QUAD", Quad},
        {"QUAD_TRIANGLESTRIP", QuadTriangleStrip},
        {"HEXAGON", Hexagon},
        {"LINE", Line},
        {"USER", User},
    });
}();

void optionalObject(auto& io, const char* label, auto& object) {
    io.items(label);
    if (io.flag(object != nullptr)) layouts::inBlock(io, object);
    io.line();
}

void particleDrawable(InputStream& in, Ref<Drawable>& drawable) {
    if (in.version() > lastVersionWithParticleDrawable) return;
    const bool isPresent = in.isBinary() ? !in.uses(withoutParticleDrawable) : in.iterator().peekLabel() == "Drawable";
    if (isPresent) optionalObject(in, "Drawable", drawable);
}

void particleDrawable(OutputStream& out, const Ref<Drawable>& drawable) {
    if (out.version() <= lastVersionWithParticleDrawable && !out.uses(withoutParticleDrawable)) {
        optionalObject(out, "Drawable", drawable);
    } else if (drawable) {
        out.reportLoss("the drawable of a particle");
    }
}

constexpr auto particleBlock = [](auto& io, auto& particle) {
    io.block([&] {
        io.line("Shape", named(particle.shape, particleShapes));
        io.line("LifeTime", particle.lifeTime);
        io.line("SizeRange", particle.sizeRange.from, particle.sizeRange.to);
        io.line("AlphaRange", particle.alphaRange.from, particle.alphaRange.to);
        io.line("ColorRange", particle.colorRange.from, particle.colorRange.to);
        optionalObject(io, "SizeInterpolator", particle.sizeInterpolator);
        optionalObject(io, "AlphaInterpolator", particle.alphaInterpolator);
        optionalObject(io, "ColorInterpolator", particle.colorInterpolator);
        io.line("Radius", particle.radius);
        io.line("Mass", particle.mass);
        io.line("Position", particle.position);
        io.line("Velocity", particle.velocity);
        io.line("Angle", particle.angle);
        io.line("AngularVelocity", particle.angularVelocity);
        io.line("TextureTile", particle.textureTiles.columns, particle.textureTiles.rows, particle.textureTiles.count);
        particleDrawable(io, particle.drawable);
    });
};

constexpr auto alignments = [] {
    using enum ParticleSystem::Alignment;
    return names<ParticleSystem::Alignment>({{"BILLBOARD", Billboard}, {"FIXED", Fixed}});
}();

constexpr auto scaleFrames = [] {
    using enum ParticleSystem::ScaleFrame;
    return names<ParticleSystem::ScaleFrame>({{"LOCAL_COORDINATES", Local}, {"WORLD_COORDINATES", World}});
}();

constexpr auto sortModes = [] {
    using enum ParticleSystem::SortMode;
    return names<ParticleSystem::SortMode>({
        {"NO_SORT", None},
        {"SORT_FRONT_TO_BACK", FrontToBack},
        {"SORT_BACK_TO_FRONT", BackToFront},
    });
}();

OSGSERIAL_WRAPPER(interpolatorWrapper, Interpolator, "osgParticle::Interpolator",
    "osg::Object osgParticle::Interpolator");

OSGSERIAL_WRAPPER(linearInterpolatorWrapper, LinearInterpolator, "osgParticle::LinearInterpolator",
    "osg::Object osgParticle::Interpolator osgParticle::LinearInterpolator");

// No version stores the node fields of this drawable, though they do those of the class derived from it.
OSGSERIAL_WRAPPER(systemWrapper, ParticleSystem, "osgParticle::ParticleSystem",
    "osg::Object osg::Node(never) osg::Drawable osgParticle::ParticleSystem",
    OSGSERIAL_USER(DefaultBoundingBox, defaultBoundingBox, layouts::boundingBox).always(),
    OSGSERIAL_ENUM(ParticleAlignment, alignment, alignments),
    OSGSERIAL_VEC3F(AlignVectorX, alignVectorX),
    OSGSERIAL_VEC3F(AlignVectorY, alignVectorY),
    OSGSERIAL_ENUM(ParticleScaleReferenceFrame, scaleFrame, scaleFrames),
    OSGSERIAL_BOOL(UseVertexArray, useVertexArray),
    OSGSERIAL_BOOL(UseShaders, useShaders),
    OSGSERIAL_BOOL(DoublePassRendering, doublePassRendering),
    OSGSERIAL_BOOL(Frozen, frozen),
    OSGSERIAL_USER(DefaultParticleTemplate, defaultParticleTemplate, particleBlock).always(),
    OSGSERIAL_BOOL(FreezeOnCull, freezeOnCull),
    OSGSERIAL_ENUM(SortMode, sortMode, sortModes),
    OSGSERIAL_DOUBLE(VisibilityDistance, visibilityDistance));

OSGSERIAL_WRAPPER(connectedSystemWrapper, ConnectedParticleSystem, "osgParticle::ConnectedParticleSystem",
    "osg::Object osg::Node(154+) osg::Drawable osgParticle::ParticleSystem osgParticle::ConnectedParticleSystem");

OSGSERIAL_WRAPPER(updaterWrapper, ParticleSystemUpdater, "osgParticle::ParticleSystemUpdater",
    "osg::Object osg::Node osgParticle::ParticleSystemUpdater",
    OSGSERIAL_USER(ParticleSystems, particleSystems, layouts::list));

OSGSERIAL_WRAPPER(processorWrapper, ParticleProcessor, "osgParticle::ParticleProcessor",
    "osg::Object osg::Node osgParticle::ParticleProcessor",
    OSGSERIAL_ENUM(ReferenceFrame, referenceFrame, referenceFrames),
    OSGSERIAL_BOOL(Enabled, enabled),
    OSGSERIAL_OBJECT(ParticleSystem, particleSystem),
    OSGSERIAL_BOOL(Endless, endless),
    OSGSERIAL_DOUBLE(LifeTime, lifeTime),
    OSGSERIAL_DOUBLE(StartTime, startTime),
    OSGSERIAL_DOUBLE(CurrentTime, currentTime),
    OSGSERIAL_DOUBLE(ResetTime, resetTime));

OSGSERIAL_WRAPPER(emitterWrapper, Emitter, "osgParticle::Emitter",
    "osg::Object osg::Node osgParticle::ParticleProcessor osgParticle::Emitter",
    OSGSERIAL_BOOL(UseDefaultTemplate, useDefaultTemplate),
    OSGSERIAL_USER(ParticleTemplate, particleTemplate, particleBlock));

OSGSERIAL_WRAPPER(modularEmitterWrapper, ModularEmitter, "osgParticle::ModularEmitter",
    "osg::Object osg::Node osgParticle::ParticleProcessor osgParticle::Emitter osgParticle::ModularEmitter",
    OSGSERIAL_OBJECT(Counter, counter),
    OSGSERIAL_OBJECT(Placer, placer),
    OSGSERIAL_OBJECT(Shooter, shooter));

OSGSERIAL_WRAPPER(programWrapper, Program, "osgParticle::Program",
    "osg::Object osg::Node osgParticle::ParticleProcessor osgParticle::Program");

OSGSERIAL_WRAPPER(modularProgramWrapper, ModularProgram, "osgParticle::ModularProgram",
    "osg::Object osg::Node osgParticle::ParticleProcessor osgParticle::Program osgParticle::ModularProgram",
    OSGSERIAL_USER(Operators, operators, layouts::list));

OSGSERIAL_WRAPPER(fluidProgramWrapper, FluidProgram, "osgParticle::FluidProgram",
    "osg::Object osg::Node osgParticle::ParticleProcessor osgParticle::Program osgParticle::FluidProgram",
    OSGSERIAL_VEC3F(Acceleration, acceleration),
    OSGSERIAL_FLOAT(FluidViscosity, fluidViscosity),
    OSGSERIAL_FLOAT(FluidDensity, fluidDensity),
    OSGSERIAL_VEC3F(Wind, wind));

OSGSERIAL_WRAPPER(effectWrapper, ParticleEffect, "osgParticle::ParticleEffect",
    "osg::Object osg::Node osg::Group osgParticle::ParticleEffect",
    OSGSERIAL_USER(ParticleSystem, particleSystem, layouts::inBlock),
    OSGSERIAL_STRING(TextureFileName, textureFileName),
    OSGSERIAL_VEC3F(Position, position),
    OSGSERIAL_FLOAT(Scale, scale),
    OSGSERIAL_FLOAT(Intensity, intensity),
    OSGSERIAL_DOUBLE(StartTime, startTime),
    OSGSERIAL_DOUBLE(EmitterDuration, emitterDuration),
    OSGSERIAL_VEC3F(Wind, wind));

OSGSERIAL_WRAPPER(explosionEffectWrapper, ExplosionEffect, "osgParticle::ExplosionEffect",
    "osg::Object osg::Node osg::Group osgParticle::ParticleEffect osgParticle::ExplosionEffect");

OSGSERIAL_WRAPPER(explosionDebrisWrapper, ExplosionDebrisEffect, "osgParticle::ExplosionDebrisEffect",
    "osg::Object osg::Node osg::Group osgParticle::ParticleEffect osgParticle::ExplosionDebrisEffect");

OSGSERIAL_WRAPPER(fireWrapper, FireEffect, "osgParticle::FireEffect",
    "osg::Object osg::Node osg::Group osgParticle::ParticleEffect osgParticle::FireEffect");

OSGSERIAL_WRAPPER(smokeWrapper, SmokeEffect, "osgParticle::SmokeEffect",
    "osg::Object osg::Node osg::Group osgParticle::ParticleEffect osgParticle::SmokeEffect");

OSGSERIAL_WRAPPER(smokeTrailWrapper, SmokeTrailEffect, "osgParticle::SmokeTrailEffect",
    "osg::Object osg::Node osg::Group osgParticle::ParticleEffect osgParticle::SmokeTrailEffect");

OSGSERIAL_WRAPPER(precipitationWrapper, PrecipitationEffect, "osgParticle::PrecipitationEffect",
    "osg::Object osg::Node osgParticle::PrecipitationEffect",
    OSGSERIAL_VEC3F(Wind, wind),
    OSGSERIAL_FLOAT(ParticleSpeed, particleSpeed),
    OSGSERIAL_FLOAT(ParticleSize, particleSize),
    OSGSERIAL_VEC4F(ParticleColor, particleColor),
    OSGSERIAL_FLOAT(MaximumParticleDensity, maximumParticleDensity),
    OSGSERIAL_VEC3F(CellSize, cellSize),
    OSGSERIAL_FLOAT(NearTransition, nearTransition),
    OSGSERIAL_FLOAT(FarTransition, farTransition),
    OSGSERIAL_BOOL(UseFarLineSegments, useFarLineSegments),
    OSGSERIAL_OBJECT(Fog, fog));

}  // namespace
}  // namespace osgserial::particle

void osgserial::addParticleWrappers(Registry& registry) {
    using namespace particle;
    registry.add({interpolatorWrapper, linearInterpolatorWrapper, systemWrapper, connectedSystemWrapper, updaterWrapper,
                  processorWrapper, emitterWrapper, modularEmitterWrapper, programWrapper, modularProgramWrapper,
                  fluidProgramWrapper, effectWrapper, explosionEffectWrapper, explosionDebrisWrapper, fireWrapper,
                  smokeWrapper, smokeTrailWrapper, precipitationWrapper});
    addEmissionWrappers(registry);
    addOperatorWrappers(registry);
}
