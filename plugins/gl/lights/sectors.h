#pragma once

#include <osgserial/scene/sim/sector.h>

namespace osgserial::gl {

/// The share of a light point's intensity that goes in a direction of length 1.
double shareSentTowards(const sim::Sector& sector, const Vec3d& direction);

}  // namespace osgserial::gl
