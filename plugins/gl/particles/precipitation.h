#pragma once

#include <osgserial/scene/particle/effects.h>

#include "collecting/collector.h"

namespace osgserial::gl {

/// The drops that are in view at the frame's time. Returns how many there were.
std::size_t collectPrecipitation(const particle::PrecipitationEffect& effect, Collector& collector, CullState inner);

}  // namespace osgserial::gl
