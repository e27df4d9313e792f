#pragma once

// What kind of node is this, and is it part of the world?

#include <osgserial/scene/node.h>

#include <cstdint>
#include <typeinfo>
#include <unordered_map>

#pragma GCC visibility push(default)
namespace osgserial {

/// What a node does to a picture. Each role names a class that the node can be cast to. Group is for all the rest.
enum class NodeRole : std::uint8_t {
    Group,
    // These place their children.
    Transform,
    AutoTransform,
    Billboard,
    Camera,
    Projection,
    // These choose among them.
    Switch,
    MultiSwitch,
    Sequence,
    Lod,
    PagedLod,
    LevelsByError,
    Proxy,
    // These draw something themselves.
    Geometry,
    Shape,
    TerrainTile,
    SphereSegment,
    LightPoints,
    Text,
    // These change how other nodes are drawn.
    Terrain,
    ClearNode,
    LightSource,
    ClipNode,
    TexGenNode,
};

constexpr bool hasLevels(NodeRole role) { return role == NodeRole::Lod || role == NodeRole::PagedLod; }

constexpr bool isTransform(NodeRole role) {
    return role == NodeRole::Transform || role == NodeRole::AutoTransform || role == NodeRole::Camera;
}

/// What is the same for all nodes of a class.
struct NodeClass {
    /// This takes many casts. A walk asks NodeClasses instead.
    explicit NodeClass(const Node& node);

    NodeRole role;
    bool isGroup;
    bool isGeode;
    bool drawsItself;  ///< It is a CustomDrawing. It may still be a transform, but has no other role.
};

/// Remembers the classes that it has met.
class NodeClasses {
public:
    const NodeClass& of(const Node& node) { return known_.try_emplace(&typeid(node), node).first->second; }

private:
    std::unordered_map<const std::type_info*, NodeClass> known_;
};

struct Camera;

/// Whether what is below the camera goes only into textures or images.
bool drawsOffscreen(const Camera& camera);

/// Whether the node and all below it have no place in the world: it follows the eye, as a head-up display does, or is
/// drawn before the view or off the screen. Queries and exports leave it out.
bool leavesWorld(const Node& node, NodeRole role);

/// A file's root as a node: itself, or a stand-in if it is of an unknown class. Null for any other object.
Ref<Node> asNode(const Ref<Object>& root);

/// The same, but a camera at the root is the viewer's own, and a plain group with its content takes its place.
Ref<Node> worldOf(const Ref<Object>& root);

/// What the node stands for if its class is unknown, and else the node. One unknown object can have many stand-ins.
const Object* identityOf(const Node& node);

}  // namespace osgserial
#pragma GCC visibility pop
