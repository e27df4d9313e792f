#pragma once

// Between the ranges of a LOD and the geometric errors of 3D Tiles. See docs/3d-tiles.md.

#include <osgserial/scene/lod.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// By default a client refines a tile once its geometric error covers this many pixels.
constexpr double usualScreenSpaceError = 16;

/// In pixels. Only a range by distance needs it, since that knows nothing of the screen.
constexpr double usualFocalLength = 1000;

/// The error of a level that gives way at `measure`, as measureOf() defines it. `radius` is that of the LOD's sphere.
constexpr double geometricErrorAt(LOD::RangeMode mode, double measure, double radius) {
    return usualScreenSpaceError *
           (mode == LOD::RangeMode::PixelSizeOnScreen ? 2 * radius / measure : measure / usualFocalLength);
}

/// The measure at which a level with this error gives way. The error must be above 0.
constexpr double measureAtError(LOD::RangeMode mode, double error, double radius) {
    const double pixelSize = error / usualScreenSpaceError;
    return mode == LOD::RangeMode::PixelSizeOnScreen ? 2 * radius / pixelSize : pixelSize * usualFocalLength;
}

}  // namespace osgserial
#pragma GCC visibility pop
