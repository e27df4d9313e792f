#pragma once

#include <osgserial/scene/particle/effects.h>
#include <osgserial/scene/particle/processors.h>

namespace osgserial::gl {

/// What a ready-made effect consists of, for one whose file does not hold that as its children.
struct EffectParts {
    explicit EffectParts(const particle::ParticleEffect& effect);

    Ref<particle::ParticleSystem> system;  ///< The effect's own, unless it names one.
    particle::ModularEmitter emitter;
    particle::FluidProgram program;
};

}  // namespace osgserial::gl
