#pragma once

#pragma GCC visibility push(default)
namespace osgserial {

/// What a node's coordinates are measured against.
enum class ReferenceFrame {
    Relative = 0,                  ///< The transforms above the node.
    Absolute = 1,                  ///< The eye: the transforms above are ignored.
    AbsoluteInheritViewpoint = 2,  ///< As Absolute, but levels of detail still follow the outer eye. Transforms only.
};

}  // namespace osgserial
#pragma GCC visibility pop
