#pragma once

// Bounding spheres as OpenSceneGraph makes them, on which culling and levels of detail depend.

#include <osgserial/meaning/roles.h>
#include <osgserial/spatial/bounds.h>

#include <span>
#include <unordered_map>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct Geometry;

/// The room that a node takes.
struct Extent {
    BoundingBoxd box;
    BoundingSphered sphere;
    bool isBox = false;  ///< The sphere only surrounds the box, as that of a drawable does.
};

Extent extentOf(const BoundingBoxd& box);
Extent extentOf(const BoundingSphered& sphere);
/// Of the finite vertices that its primitives use.
Extent extentOf(const Geometry& geometry);

Extent transformed(const Extent& extent, const Matrix& matrix);
/// All that the extent can cover by turning about the origin.
Extent swept(const Extent& extent);
Extent enclosing(const std::vector<Extent>& parts);

/// Of a node in its parent's coordinates. `parts` holds those of its children in order, empty for any that do not
/// count, and then that of its own content. `poses` are the matrices that a transform takes.
Extent extentAround(const Node& node, NodeRole role, std::vector<Extent>& parts, std::span<const Matrix> poses);

/// The extents of nodes as the file stands, each worked out once. The nodes must not change.
class Extents {
public:
    const Extent& of(const Ref<Node>& root);

private:
    NodeClasses classes_;
    std::unordered_map<Ref<Node>, Extent> known_;
};

}  // namespace osgserial
#pragma GCC visibility pop
