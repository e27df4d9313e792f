#pragma once

#include <osgserial/core/math.h>

#include <string>
#include <string_view>

namespace osgserial {

/// `501027.5,2488718.8,0`. The height may be left out, and so may all three. Throws Error.
Vec3d parseOrigin(std::string_view text);

/// With the fewest digits that give the same numbers, and no exponent.
std::string formatOrigin(const Vec3d& origin);

}  // namespace osgserial
