#pragma once

#include <osgserial/scene/particle/processors.h>

#include <span>

#include "particles/live_particle.h"

namespace osgserial::gl {

/// One step of the program. `toWorld` places the directions, centres and domains of its operators.
void applyProgram(const particle::Program& program, const Matrix& toWorld, std::span<LiveParticle> particles);

/// Its operators and their domains: a measure of the work for each particle.
std::size_t complexityOf(const particle::Program& program);

}  // namespace osgserial::gl
