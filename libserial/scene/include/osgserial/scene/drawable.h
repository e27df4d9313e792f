#pragma once

#include <osgserial/scene/node.h>

#include <optional>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct Shape;

/// A leaf that draws something.
struct Drawable : Node {
    std::optional<BoundingBoxd> initialBox;  ///< Included in the drawable's bounds, whatever it holds.
    Ref<ComputeBoundingBoxCallback> computeBoundingBoxCallback;
    Ref<Shape> shape;
    bool supportsDisplayList = true;
    bool useDisplayList = true;
    bool useVertexBufferObjects = false;
    Ref<Object> drawCallback;
};

/// A node that holds drawables.
struct Geode : Node {
    std::vector<Ref<Drawable>> drawables;  ///< An entry may be null.
};

}  // namespace osgserial
#pragma GCC visibility pop
