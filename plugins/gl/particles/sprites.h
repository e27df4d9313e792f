#pragma once

// What living particles look like.

#include "particles/live_particle.h"
#include "particles/sprite_mesh.h"

namespace osgserial::gl {

BoundingBoxd boxAroundParticles(std::span<const LiveParticle> particles);

/// `lag` is the time since their last step.
void collectParticles(const particle::ParticleSystem& system, std::span<const LiveParticle> particles, double lag,
                      Collector& collector, const CullState& inner);

}  // namespace osgserial::gl
