#pragma once

#include <osgserial/scene/node.h>

#include <cstdint>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// A flat convex polygon, perhaps with holes, behind which nothing needs drawing.
struct ConvexPlanarOccluder : Object {
    std::vector<Vec3d> outline;
    std::vector<std::vector<Vec3d>> holes;
};

/// Places an occluder, which is not drawn itself.
struct OccluderNode : Group {
    Ref<ConvexPlanarOccluder> occluder;
};

/// Draws its children only if enough of their bounding box was visible when OpenGL was last asked.
struct OcclusionQueryNode : Group {
    bool queriesEnabled = true;
    std::uint32_t visibilityThreshold = 500;  ///< Pixels.
    std::uint32_t queryFrameCount = 5;        ///< Frames from one query to the next.
    bool debugDisplay = false;
};

}  // namespace osgserial
#pragma GCC visibility pop
