#pragma once

// What managers know of a node, wherever it is placed.

#include <osgserial/scene/lod.h>
#include <osgserial/spatial/instance.h>
#include <osgserial/spatial/world_geometry.h>

#include <memory>

namespace osgserial {

namespace terrain {
struct Terrain;
}

/// What is the same for all nodes of a class.
struct ClassTraits {
    enum class Role {
        Holder,
        Switch,
        MultiSwitch,
        Sequence,
        Levels,
        Billboard,
        Terrain,
        Mesh,
        Shape,
        LightPoints,
        Tile,
        World,
        Light,
        Text
    };

    explicit ClassTraits(const Node& node);

    Role role = Role::Holder;
    bool isTransform = false;
    bool isGroup = false;
    bool isGeode = false;
    bool drawsItself = false;
    bool isPlain = false;  ///< It does nothing but hold, place or choose its children.
    bool moves = false;    ///< It is drawn elsewhere than the file says, with all below it.
};

class NodeRecord {
public:
    /// Reads the node again. `terrain` is the one above it, if any.
    void describe(const Node& node, const ClassTraits& traits, const terrain::Terrain* terrain);

    std::size_t childCount() const;
    /// May be null.
    Ref<Node> childAt(std::size_t slot) const;
    /// Whether a switch has the child on, or it is of the finest level.
    bool showsChild(std::size_t slot) const;
    /// Of geometry and world geometry only.
    const Collider& collider();

    const ClassTraits* traits = nullptr;
    ObjectKind kind = ObjectKind::None;
    BoundingBoxd bounds;       ///< In the coordinates of its children.
    bool isCullable = false;   ///< As long as nothing above it moves.
    bool isSteady = true;      ///< It stays, with its children, where the file says.
    bool leavesWorld = false;  ///< It is drawn on the screen or into a texture, with its children.
    bool isOnPath = false;     ///< While the tree grows below it.
    Instances instances;
    std::vector<LOD::Range> ranges;  ///< Of a LOD, by slot. A level stands in for the files that follow it.

private:
    void measure(const terrain::Terrain* terrain);
    void readLevels();

    const Node* node_ = nullptr;
    bool hasMadeChildren_ = false;
    std::vector<Ref<Node>> madeChildren_;
    double finestMeasure_ = 0;
    const Collider* collider_ = nullptr;
    std::unique_ptr<Collider> ownCollider_;
};

inline bool isWithin(const LOD::Range& range, double measure) {
    return measure >= range.minimum && measure < range.maximum;
}

}  // namespace osgserial
