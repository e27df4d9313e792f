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
    SphereSegment,
    Proxy,
};

// These are slow, and the same for every node of a class.

Role roleOf(const Node& node);

/// What the renderer leaves undone, as the end of a sentence that starts with the class. Empty if nothing.
std::string_view shortfallOf(const Node& node);

}  // namespace osgserial::gl
