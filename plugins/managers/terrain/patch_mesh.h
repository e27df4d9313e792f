#pragma once

#include <osgserial/scene/geometry.h>

#include "surface.h"

namespace osgserial::land {

/// A square of cells.
struct Patch {
    Vec2i corner;
    int cells = 0;

    Patch quarter(int which) const {
        const int half = cells / 2;
        return {{corner.x + which % 2 * half, corner.y + which / 2 * half}, half};
    }
};

/// A patch at one level of detail, measured from its tile's origin. Each list has more than one geometry only if holes
/// take more vertices than 16 bits can count.
struct PatchMesh {
    std::vector<Ref<Geometry>> ground;
    std::vector<Ref<Geometry>> lids;    ///< Over the holes.
    std::vector<Ref<Geometry>> skirts;  ///< They hang from the border, as low as any neighbour's can lie.
    double error = 0;                   ///< The most that the ground is above or below a sample.
};

/// Uses every `stride`th sample, and more towards the rim of a hole, which is the same at all levels.
PatchMesh meshOf(const Surface& surface, const Patch& patch, int stride);

/// The whole tile in the same way, but with every sample of its border, so that it meets its neighbours without skirts.
struct SeamlessMesh {
    std::vector<std::uint32_t> indices;  ///< Of triangles, with the samples numbered row by row.
    double error = 0;
};
SeamlessMesh seamlessMeshOf(const Surface& surface, int stride);

}  // namespace osgserial::land
