#pragma once

#include <optional>

#include "collecting/cull_state.h"

namespace osgserial::gl {

/// Where a picture is taken from, in the node's coordinates. It is the nearest of a fixed set of places, and not where
/// the eye once was, so a frame does not depend on the frames before it.
struct ImpostorView {
    Vec3d direction;  ///< From the node.
    Vec3d up;
    double distance = 0;
    double scale = 1;
    int size = 0;     ///< Pixels.
    double step = 0;  ///< Radians to the next direction.
};

/// Empty if the node is too near or too large for a picture, or is not seen in perspective.
std::optional<ImpostorView> impostorViewFor(const BoundingSphered& sphere, const CullState& inner);

/// A hash of what the picture of those levels of a node depends on.
std::uint64_t keyOfPicture(const BoundingSphered& sphere, const std::vector<std::size_t>& levels,
                           const ImpostorView& viewpoint, const CullState& inner);

}  // namespace osgserial::gl
