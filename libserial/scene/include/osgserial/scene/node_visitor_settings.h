#pragma once

#include <osgserial/core/object.h>

#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial {

/// What a file keeps of an osg::NodeVisitor. It visits nothing.
struct NodeVisitorSettings : Object {
    enum class TraversalMode { None = 0, Parents = 1, AllChildren = 2, ActiveChildren = 3 };
    enum class VisitorType { Node = 0, Update = 1, Event = 2, CollectOccluder = 3, Cull = 4, Intersection = 5 };

    TraversalMode traversalMode = TraversalMode::None;
    VisitorType visitorType = VisitorType::Node;
    std::uint32_t traversalMask = 0xFFFFFFFF;    ///< Tested against each Node::nodeMask.
    std::uint32_t traversalNumber = 0xFFFFFFFF;  ///< The frame; all bits set before the first one.
};

}  // namespace osgserial
#pragma GCC visibility pop
