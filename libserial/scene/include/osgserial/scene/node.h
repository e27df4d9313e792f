#pragma once

#include <osgserial/core/math.h>
#include <osgserial/core/object.h>
#include <osgserial/scene/callback.h>

#include <cstdint>
#include <optional>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct StateSet;

/// A vertex of the scene graph. It may have several parents, and does not know them.
struct Node : Object {
    std::optional<BoundingSphered> initialBound;  ///< Included in the node's bounds, whatever it holds.
    Ref<ComputeBoundingSphereCallback> computeBoundingSphereCallback;
    Ref<Callback> updateCallback;
    Ref<Callback> eventCallback;
    Ref<Callback> cullCallback;
    bool cullingActive = true;
    std::uint32_t nodeMask = 0xFFFFFFFF;  ///< A traversal enters the node if its own mask shares a bit with this.
    Ref<StateSet> stateSet;
};

struct Group : Node {
    std::vector<Ref<Node>> children;  ///< An entry may be null.
};

}  // namespace osgserial
#pragma GCC visibility pop
