#pragma once

// What managers know of a node, wherever it is placed.

#include <osgserial/meaning/children.h>
#include <osgserial/spatial/instance.h>
#include <osgserial/spatial/tessellation.h>
#include <osgserial/spatial/world_geometry.h>

#include <memory>

namespace osgserial {

/// What managers add to a NodeClass.
struct ClassTraits : NodeClass {
    explicit ClassTraits(const Node& node);

    bool isWorldGeometry;
    bool isPlain;  ///< It does nothing but hold, place or choose its children.
    bool moves;    ///< It is drawn elsewhere than the file says, with all below it.
};

class NodeRecord {
public:
    /// Reads the node again. `terrain` is the one above it, if any.
    void describe(const Node& node, const ClassTraits& traits, const terrain::Terrain* terrain,
                  Tessellator& tessellator);

    /// Whether a switch has the child on, or it is of the finest level.
    bool showsChild(std::size_t slot) const;
    /// Of geometry and world geometry only.
    const Collider& collider();

    Children children;
    const ClassTraits* traits = nullptr;
    ObjectKind kind = ObjectKind::None;
    BoundingBoxd bounds;       ///< In the coordinates of its children.
    bool isCullable = false;   ///< As long as nothing above it moves.
    bool isSteady = true;      ///< It stays, with its children, where the file says.
    bool leavesWorld = false;  ///< It is drawn on the screen or into a texture, with its children.
    bool isOnPath = false;     ///< While the tree grows below it.
    Instances instances;

private:
    void measure(const terrain::Terrain* terrain);

    const Node* node_ = nullptr;
    std::vector<bool> finestChildren_;  ///< Of a node with levels.
    Tessellator* tessellator_ = nullptr;
    const Collider* collider_ = nullptr;
    std::unique_ptr<Collider> ownCollider_;
};

}  // namespace osgserial
