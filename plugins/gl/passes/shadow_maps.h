#pragma once

// Where shadow maps lie. Each is a projection from the coordinates of the viewer's eye.

#include <osgserial/meaning/extent.h>

#include "collecting/draw_list.h"

namespace osgserial::gl {

/// How the depths in view are shared out among the maps of a directional light.
struct ShadowSplits {
    int count = 1;
    bool isLinear = false;
    double farthest = std::numeric_limits<double>::infinity();
};

/// What the maps have to cover, and who looks at it.
struct ShadowSubject {
    Extent extent;
    Matrix modelView;
    Matrix projection;
};

/// For the light and the map size of `shadows`. Empty if no shadow can be in view.
std::vector<Matrix> shadowMapsFor(const Shadows& shadows, const ShadowSubject& subject, const ShadowSplits& splits);

}  // namespace osgserial::gl
