#pragma once

#include <osgserial/core/math.h>
#include <osgserial/scene/node.h>

#include <cstdint>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// What an object is. Kinds are combined with `|` to make a mask.
enum class ObjectKind : std::uint32_t {
    None = 0,      ///< No object: a node that only holds, places or chooses others.
    Geometry = 1,  ///< A mesh or a shape.
    World = 2,     ///< Terrain, a height field, or a node that is WorldGeometry. All other kinds are movable objects.
    Light = 4,     ///< Its box is its position, and is empty for a directional light.
    Text = 8,      ///< Its box is its position.
    Other =
        16,  ///< Such as particles, a camera, a node that names files, or a leaf of an unknown class. Its box is empty.
    Any = 0xFFFFFFFF,
};

constexpr ObjectKind operator|(ObjectKind a, ObjectKind b) {
    return static_cast<ObjectKind>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

constexpr bool includes(ObjectKind mask, ObjectKind kind) {
    return (static_cast<std::uint32_t>(mask) & static_cast<std::uint32_t>(kind)) != 0;
}

/// A node at one place in a scene: one that is shared has an instance for each path to it. An instance with a kind is
/// an object. It lives until it is detached, or until a node above it is refreshed.
struct Instance {
    std::uint32_t id = 0;  ///< Counts from 0, so it can index a table. That of a removed instance is used again.
    ObjectKind kind = ObjectKind::None;
    BoundingBoxd bounds;              ///< In the world, of the object alone. Empty if it has no place there.
    const Matrix* toWorld = nullptr;  ///< From the coordinates of its content and children. Never null.
    Ref<Node> node;
    const Instance* parent = nullptr;
    /// Its position in the parent's children or drawables, counting null ones. A custom drawing is 0.
    std::uint32_t slot = 0;
    /// False if a picture of it may leave its bounds: it is animated, follows the eye, or has no known extent.
    bool isCullable = true;
    std::vector<const Instance*> children;

    /// From the root down to its own node.
    std::vector<Ref<Node>> path() const;
};

using Instances = std::vector<const Instance*>;

}  // namespace osgserial
#pragma GCC visibility pop
