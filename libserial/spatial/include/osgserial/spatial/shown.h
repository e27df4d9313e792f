#pragma once

// The one walk over what a scene shows:
//
//     forEachShown(root, {}, [&](const Shown& item) { model.add(item.geometry, item.toWorld, item.state); });

#include <osgserial/core/limits.h>
#include <osgserial/meaning/state.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/spatial/view.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#pragma GCC visibility push(default)
namespace osgserial {

struct LOD;

/// What chooses levels of detail, and turns billboards.
struct Eye {
    View view;
    double heightInPixels = 1000;

    /// What the node's ranges are compared with. `sphere` is its bounding sphere, in its own coordinates.
    double measureOf(const LOD& lod, const BoundingSphered& sphere, const Matrix& toWorld) const;
    /// The length that a pixel covers at a point, in the coordinates that `toWorld` leads from.
    double pixelSizeAt(const Vec3d& point, const Matrix& toWorld) const;
};

struct Viewing {
    std::optional<Eye> eye = {};        ///< Without one, the finest level. Nothing is culled either way.
    std::optional<double> time = {};    ///< In seconds. Without one, the pose in the file.
    std::uint32_t mask = UINT32_MAX;    ///< Nodes whose mask shares no bit with it are passed over.
    std::optional<Limits> limits = {};  ///< For the triangles of shapes: see Tessellator.
};

/// One instance of a mesh. The geometry and what the state points at last until the walk ends.
struct Shown {
    const Geometry& geometry;
    const Matrix& toWorld;
    const InheritedState& state;
    std::span<const Ref<Node>> path;  ///< From the root down to its drawable.
};

/// Visits every instance of every mesh in the world, in the order of the file, with shapes and terrain as triangles.
/// What leavesWorld() is left out. It opens no file, so a PagedLOD shows its own children; Pager::forEachFinestPart()
/// goes through the files. It does not recurse or follow cycles. Throws Error after 200 million nodes.
void forEachShown(const Ref<Object>& root, const Viewing& viewing, const std::function<void(const Shown&)>& visit);

/// One instance of any node that shows.
struct ShownNode {
    const Node& node;
    NodeRole role;
    const Geometry* geometry;  ///< What it draws itself, if anything.
    const Matrix& toParent;    ///< From the coordinates of its content and children.
    const Matrix& toWorld;
    const InheritedState& state;
    std::span<const Ref<Node>> path;
    std::size_t shownChildren;
    std::span<const Ref<Node>> hiddenChildren;
};

/// The same walk for those who keep the hierarchy. Parents come before their children.
void forEachShownNode(const Ref<Object>& root, const Viewing& viewing,
                      const std::function<void(const ShownNode&)>& visit);

}  // namespace osgserial
#pragma GCC visibility pop
