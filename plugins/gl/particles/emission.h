#pragma once

#include <osgserial/scene/particle/processors.h>

#include "particles/live_particle.h"
#include "particles/random.h"

namespace osgserial::gl {

/// How many particles an emitter gives birth to, where, and how fast they leave.
class Emission {
public:
    Emission(const particle::ModularEmitter& emitter, const particle::ParticleSystem& system);

    const particle::Particle& pattern() const { return *pattern_; }
    double meanPerStep() const { return meanPerStep_; }
    /// The placers and their vertices: a measure of the work that a birth can take.
    std::size_t complexity() const { return complexity_; }

    /// It depends on no other step. `share` thins the births.
    std::int64_t countAt(std::int64_t step, std::uint64_t seed, double share) const;
    /// In the emitter's coordinates.
    LiveParticle bear(Random& random) const;

private:
    const particle::Particle* pattern_;
    const particle::RadialShooter* shooter_;
    std::vector<const particle::Placer*> placers_;
    double meanPerStep_ = 0;
    double unevenness_ = 0;  ///< From 0 to 1.
    std::size_t complexity_ = 0;
};

}  // namespace osgserial::gl
