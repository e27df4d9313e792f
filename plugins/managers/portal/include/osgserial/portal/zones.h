#pragma once

// Nodes that divide a scene into rooms for the `portal` scene manager. They draw nothing themselves, move with the
// transforms above them, and refer to each other by name.

#include <osgserial/scene/node.h>

#include <array>
#include <optional>
#include <string>
#include <variant>

#pragma GCC visibility push(default)
namespace osgserial::portal {

/// The corners of a flat, convex face, in order round its edge.
using Quad = std::array<Vec3d, 4>;

/// In its node's coordinates.
using Figure = std::variant<Quad, BoundingBoxd, BoundingSphered>;

/// A room. Zones of the same name are parts of one. The nodes below it are anchored in it.
struct Zone : Group {
    std::optional<Figure> enclosure;  ///< A box or a sphere. A zone without one is the outside.
};

/// A way from one zone into another, for sight, light and moving objects.
struct Portal : Group {
    Figure figure;
    std::string zone;       ///< The zone that it belongs to.
    std::string target;     ///< The zone that it leads to.
    std::string twin;       ///< The portal that leads back.
    bool leadsOut = false;  ///< The target lies around its box or sphere, not inside.
    bool isOpen = true;     ///< Closing either twin closes both.
};

/// Hides what lies wholly behind it. Opaque geometry must cover it.
struct AntiPortal : Group {
    Figure figure;
};

struct Twins {
    Ref<Portal> there;
    Ref<Portal> back;
};

/// Makes the two portals of one opening, for the caller to add to the scene. They are called `name` and `name` +
/// " back". With a box or a sphere, `to` is the zone inside it.
Twins connect(const std::string& name, const Zone& from, const Zone& to, const Figure& figure);

}  // namespace osgserial::portal
#pragma GCC visibility pop
