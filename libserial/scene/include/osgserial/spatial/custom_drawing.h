#pragma once

#include <osgserial/scene/node.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// A custom node class says what it looks like by deriving from this too:
///
///     struct Beacon : osgserial::Node, osgserial::CustomDrawing { ... };
///
/// Without it, the node's children are drawn.
class CustomDrawing {
public:
    virtual ~CustomDrawing() = default;

    /// Standard nodes to show in place of the node's children, under its own mask, state and transform. They may
    /// include those children, shaders and animation paths, and are never saved. Null shows nothing.
    virtual Ref<Node> drawing() const = 0;
    /// What an export or a query takes, if drawing() has levels of detail or depends on shaders: plain geometry, at
    /// its finest.
    virtual Ref<Node> finestDrawing() const { return drawing(); }
};

}  // namespace osgserial
#pragma GCC visibility pop
