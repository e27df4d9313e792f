#pragma once

#pragma GCC visibility push(default)
namespace osgserial::land {

/// What all tiles of a world have in common. The sizes count samples along a side, and are a power of two plus one.
struct Layout {
    int size = 257;
    int minBatch = 17;   ///< Of the coarsest meshes.
    int maxBatch = 65;   ///< Of the finest; at most 129.
    double spacing = 1;  ///< From sample to sample.

    int cells() const { return size - 1; }
    double width() const { return cells() * spacing; }
    /// Levels of detail. Each has every second sample of the one before.
    int levelCount() const;
    int treeDepth() const;

    bool operator==(const Layout&) const = default;
};

/// Throws Error, with the nearest sizes that fit.
void requireValid(const Layout& layout);

}  // namespace osgserial::land
#pragma GCC visibility pop
