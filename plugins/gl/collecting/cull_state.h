#pragma once

#include <osgserial/spatial/vectors.h>

#include "collecting/draw_graph.h"
#include "collecting/draw_list.h"

namespace osgserial {
struct Instance;
}

namespace osgserial::gl {

/// What a node inherits from those above it.
struct CullState {
    Matrix modelView;
    double scale = 1;  ///< Of `modelView`; infinite if that is a projection, under which nothing is culled.
    const DrawGraph* graph = nullptr;
    const Instance* instance = nullptr;  ///< Of the node, while a scene manager knows it.
    const State* state = nullptr;
    Frustum* frustum = nullptr;
    Stage* stage = nullptr;
    Bin* bin = nullptr;
    const Shadows* shadows = nullptr;  ///< Those that fall on the node.
    std::uint32_t mask = UINT32_MAX;   ///< Nodes whose mask has no bit in common with it are passed over.
    std::uint32_t depth = 0;           ///< Counted only for a listener.
    RenderBin binInForce = {};

    void setModelView(const Matrix& matrix) {
        modelView = matrix;
        scale = isAffine(matrix) ? largestScaleOf(matrix) : std::numeric_limits<double>::infinity();
    }

    Vec3d toEye(const Vec3d& point) const {
        const Vec4d& origin = modelView.rows[3];
        return transformDirection(point, modelView) + Vec3d{origin.x, origin.y, origin.z};
    }

    /// In the node's own units.
    double pixelSizeAt(const Vec3d& point) const { return std::abs(frustum->pixelSizeAt(toEye(point))) / scale; }
};

}  // namespace osgserial::gl
