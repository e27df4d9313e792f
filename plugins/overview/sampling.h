#pragma once

#include <osgserial/folders/overview.h>
#include <osgserial/math/point_map.h>

#include "height_map.h"

namespace osgserial::overview {

/// What a root, or a page, passes on to the page above it.
struct Surface {
    HeightMap map;
    double error = 0;    ///< The geometric error with which it shows.
    bool isLit = false;  ///< Some of it has OpenGL's lighting on, as photographs mostly do.
};

/// Around the coarsest level that a root draws, in its own coordinates. Throws Error.
BoundingSphered measureRoot(const Registry& registry, const std::filesystem::path& file,
                            const OverviewOptions& options);

/// The coarsest level that a root draws, from above, with 64 to 128 texels along its longer side. The size of a texel
/// is `unit` times a power of two. Throws Error.
Surface sampleRoot(const Registry& registry, const std::filesystem::path& file, const PointMap& move, double unit,
                   const OverviewOptions& options);

}  // namespace osgserial::overview
