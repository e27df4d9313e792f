#pragma once

#include <osgserial/spatial/facing.h>

#include "collecting/collector.h"

namespace osgserial::gl {

/// The length that levels of detail take a pixel to cover, where the box is nearest to the eye. It goes by distance,
/// not depth, so that they stay as they are while the eye turns.
inline double pixelSizeForDetailIn(const BoundingBoxd& box, const Collector& collector, const CullState& inner) {
    const Vec3d eye = eyeOf(inner.modelView);
    const auto nearest = [&](double Vec3d::*axis) {
        return std::max(box.minimum.*axis, std::min(eye.*axis, box.maximum.*axis));
    };
    const double distance = lengthOf(inner.toEye({nearest(&Vec3d::x), nearest(&Vec3d::y), nearest(&Vec3d::z)}));
    return inner.frustum->pixelSizeAt({0, 0, -distance}) / inner.scale * collector.settings().lodScale;
}

}  // namespace osgserial::gl
