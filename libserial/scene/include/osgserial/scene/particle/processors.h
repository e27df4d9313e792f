#pragma once

// The nodes that create particles and act on them.

#include <osgserial/scene/particle/emission.h>
#include <osgserial/scene/particle/operators.h>
#include <osgserial/scene/particle/particle.h>
#include <osgserial/scene/reference_frame.h>

#include <optional>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::particle {

/// Works on a particle system once a frame. All times are in seconds.
struct ParticleProcessor : Node {
    ParticleProcessor() { cullingActive = false; }

    ReferenceFrame referenceFrame = ReferenceFrame::Relative;  ///< Whether the transforms above it apply.
    bool enabled = true;
    Ref<ParticleSystem> particleSystem;
    bool endless = true;  ///< Otherwise it works for lifeTime, from startTime.
    double lifeTime = 0;
    double startTime = 0;
    double currentTime = 0;
    double resetTime = 0;  ///< When currentTime goes back to 0; never if this is 0.
};

/// Creates particles.
struct Emitter : ParticleProcessor {
    bool useDefaultTemplate = true;            ///< Copies the particle system's template.
    std::optional<Particle> particleTemplate;  ///< If set, it is used whatever useDefaultTemplate says.
};

/// A null part stands for a new RandomRateCounter, PointPlacer or RadialShooter.
struct ModularEmitter : Emitter {
    Ref<Counter> counter;
    Ref<Placer> placer;
    Ref<Shooter> shooter;
};

/// Changes the motion of particles.
struct Program : ParticleProcessor {};

struct ModularProgram : Program {
    std::vector<Ref<Operator>> operators;  ///< Applied in this order.
};

/// Gravity, buoyancy and drag in a fluid; at first, in air.
struct FluidProgram : Program {
    Vec3f acceleration{0, 0, -9.81F};
    float fluidViscosity = 1.8e-5F;  ///< Pascal seconds.
    float fluidDensity = 1.2929F;    ///< Kilograms per cubic metre.
    Vec3f wind;
};

}  // namespace osgserial::particle
#pragma GCC visibility pop
