#pragma once

#include <osgserial/spatial/regions.h>

#include <functional>

#pragma GCC visibility push(default)
namespace osgserial {

/// Triangles that can be searched. Everything is in the coordinates of the node's children.
class Collider {
public:
    struct Hit {
        double place = 0;
        Vec3d normal;  ///< Of any length, and to either side.
    };

    virtual ~Collider() = default;

    /// Finite, but as large as need be. If it changes, call SceneManager::refresh().
    virtual BoundingBoxd bounds() const = 0;
    virtual std::optional<Hit> intersect(const Ray& ray) const = 0;
    /// Whether `accepts` is true of some triangle. Those that do not touch the box may be left out.
    virtual bool anyTriangle(const BoundingBoxd& box, const std::function<bool(const Triangle&)>& accepts) const = 0;
};

/// A custom node class answers queries itself, and counts as world geometry, by deriving from this too:
///
///     struct Seabed : osgserial::Node, osgserial::WorldGeometry { ... };
///
/// Managers then do not look into its CustomDrawing.
class WorldGeometry : public Collider {};

}  // namespace osgserial
#pragma GCC visibility pop
