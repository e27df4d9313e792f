#pragma once

#include <osgserial/land/building.h>
#include <osgserial/land/editor.h>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {

/// The same for the same numbers, from 0 to 1.
double scatterAt(std::int64_t first, std::int64_t second);

/// Hills with steep, jagged detail, so that levels of detail differ widely.
float craggyHeight(const land::Sample& sample);

/// Four level tiles of 32 cells a side around the origin, until it is changed.
struct Site {
    Site();

    std::filesystem::path build(const land::BuildOptions& options = {});
    Ref<land::Tile> tile(const Vec2i& slot) const;
    void addLayers(const std::vector<Vec3f>& colors) const;

    TemporaryFolder folder;
    Ref<land::World> world = make<land::World>();
    land::Recipe recipe{.samples = {65, 65}, .firstSlot = {-1, -1}};
};

/// A channel of a map that has a texel to each sample, from 0 to 255.
int byteIn(const Image& map, int column, int row, int channel = 0);

/// Compares any lists without printing them.
bool isSameList(const auto& left, const auto& right) { return left == right; }

}  // namespace osgserial::test
