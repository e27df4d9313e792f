#pragma once

#include <osgserial/core/math.h>

#include <vector>

namespace osgserial::tiles {

/// A tile's bounding volume, with the numbers that the file has.
struct Volume {
    enum class Kind {
        Box,     ///< The centre and three half-axes.
        Region,  ///< West, south, east and north in radians, and the least and greatest height.
        Sphere,  ///< The centre and the radius.
    };

    Kind kind = Kind::Box;
    std::vector<double> numbers;
};

/// The sphere around it. A region lies on the Earth whatever its tile's transform is, so it takes `fromEarth`.
BoundingSphered sphereAround(const Volume& volume, const Matrix& fromTile, const Matrix& fromEarth);

/// A quarter or an eighth of a box or a region. Bit 0 of `part` chooses the greater x, bit 1 y, and bit 2 z.
Volume subdivided(Volume volume, unsigned axes, std::size_t part);

}  // namespace osgserial::tiles
