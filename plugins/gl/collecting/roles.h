#pragma once

#include <osgserial/scene/node.h>

namespace osgserial::gl {

/// What a node does in a frame. The role tells which class it can be cast to.
enum class Role : std::uint8_t {
    Group,
    Geometry,
    Transform,
    AutoTransform,
    Billboard,
    Camera,
    Projection,
    Switch,
    MultiSwitch,
    Sequence,
    Lod,
    PagedLod,
    ClearNode,
    LightSource,
    ClipNode,
    TexGenNode,
    // The roles below act as groups in a frame.
    Shape,
    Terrain,
    TerrainTile,
    LightPoints,
    Proxy,
    Effect,      ///< Its children are drawn without what it would add.
    Undrawable,  ///< Only its children are drawn.
};

/// Slow, and the same for every node of a class.
Role roleOf(const Node& node);

}  // namespace osgserial::gl
