#pragma once

// Random scenes whose meshes are squares on a floor, each in a cell of its own, so that any command can be asked which
// of them show and in what colour.

#include <osgserial/scene/node.h>

#include <compare>
#include <ostream>
#include <vector>

#include "support/system.h"

namespace osgserial::test {

constexpr int floorColumns = 48, floorRows = 4;

struct FloorTile {
    int column = 0;  ///< Also its mesh's name. A mesh with several instances has one in each of some rows.
    int row = 0;
    int color = 0;  ///< Bits for red, green and blue.
    auto operator<=>(const FloorTile&) const = default;
};

using Floor = std::vector<FloorTile>;

std::ostream& operator<<(std::ostream& out, const FloorTile& tile);

int colorBitsOf(const Vec4f& color);

/// Writes scene.osgb and the files that it names, and returns what shows without lighting, in order. Its finest levels
/// are in range from any eye that sees the whole floor from above.
Floor writeRandomFloor(const TemporaryFolder& folder, unsigned seed);

}  // namespace osgserial::test
