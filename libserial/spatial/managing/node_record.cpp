#include "node_record.h"

#include <osgserial/core/is_any_of.h>
#include <osgserial/meaning/box_builder.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/meaning/surface_grid.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/ga.h>
#include <osgserial/scene/manipulator.h>
#include <osgserial/scene/particle/effects.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/sim/figures.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/volume/volume.h>
#include <osgserial/spatial/custom_drawing.h>
#include <osgserial/spatial/paged_grid.h>

#include "triangle_tree.h"

namespace osgserial {
namespace {

/// A custom group counts as the group that it is drawn as.
bool onlyHoldsChildren(const Node& node) {
    return (isAnyOf<Group, Geode, CustomDrawing>(node) || typeid(node) == typeid(Node)) &&
           !isAnyOf<Camera, ClearNode, ClipNode, TexGenNode, Projection, PagedLOD, ProxyNode, PagedGrid, ga::Widget,
                    manipulator::Dragger, particle::ParticleEffect, sim::OverlayNode, sim::ScalarBar,
                    sim::SphereSegment, volume::VolumeTile>(node);
}

bool isAnimatedJoint(const Node& node) {
    const auto* joint = dynamic_cast<const sim::DofTransform*>(&node);
    return joint != nullptr && joint->animationOn;
}

bool holdsHeightField(const ShapeDrawable& drawable) {
    return std::ranges::any_of(partsOf(drawable.shape.get()),
                               [](const Shape* part) { return dynamic_cast<const HeightField*>(part) != nullptr; });
}

/// Shaders may put the vertices of such a drawable anywhere.
bool statesItsBounds(const Drawable& drawable) {
    return drawable.initialBox || drawable.initialBound || drawable.computeBoundingBoxCallback;
}

bool choosesByDetail(const NodeClass& kind) { return hasLevels(kind.role) || kind.role == NodeRole::LevelsByError; }

}  // namespace

ClassTraits::ClassTraits(const Node& node)
    : NodeClass(node),
      isWorldGeometry(isAnyOf<WorldGeometry>(node)),
      isPlain(onlyHoldsChildren(node)),
      moves(isAnyOf<AutoTransform, Billboard, Camera, manipulator::AntiSquish, animation::RigGeometry,
                    animation::MorphGeometry>(node)) {}

void NodeRecord::describe(const Node& node, const ClassTraits& classTraits, const terrain::Terrain* terrain,
                          Tessellator& tessellator) {
    node_ = &node;
    traits = &classTraits;
    tessellator_ = &tessellator;
    const NodeRole role = traits->role;
    const bool isSolid = (role == NodeRole::Geometry || role == NodeRole::Shape) && !traits->isWorldGeometry;
    leavesWorld = osgserial::leavesWorld(node, role);
    isSteady = !traits->moves && !leavesWorld && !((isSolid || isTransform(traits->role)) && node.updateCallback) &&
               !(isTransform(traits->role) && isAnimatedJoint(node));
    isCullable = node.cullingActive &&
                 (role == NodeRole::TerrainTile || (isSolid && !statesItsBounds(static_cast<const Drawable&>(node))));
    children = traits->isWorldGeometry && traits->drawsItself ? Children() : Children(node, *traits);
    if (choosesByDetail(*traits)) finestChildren_ = shownChildrenOf(node, *traits, children.size());
    measure(terrain);
}

void NodeRecord::measure(const terrain::Terrain* terrain) {
    bounds = {};
    ownCollider_.reset();
    collider_ = traits->isWorldGeometry ? &dynamic_cast<const WorldGeometry&>(*node_) : nullptr;
    if (collider_ == nullptr && traits->role == NodeRole::TerrainTile) {
        ownCollider_ =
            std::make_unique<TriangleTree>(tessellate(static_cast<const terrain::TerrainTile&>(*node_), terrain));
        collider_ = ownCollider_.get();
    }
    if (collider_ != nullptr) {
        kind = ObjectKind::World;
        bounds = movedBox(collider_->bounds(), {});
        return;
    }
    switch (traits->role) {
        case NodeRole::Geometry:
        case NodeRole::LightPoints: kind = ObjectKind::Geometry; break;
        case NodeRole::Shape:
            kind =
                holdsHeightField(static_cast<const ShapeDrawable&>(*node_)) ? ObjectKind::World : ObjectKind::Geometry;
            break;
        case NodeRole::Text: kind = ObjectKind::Text; break;
        case NodeRole::LightSource:
            kind = ObjectKind::Light;
            if (const auto point = positionOf(static_cast<const LightSource&>(*node_))) bounds = {*point, *point};
            return;
        default: kind = traits->isPlain && !node_->provenance.standsFor ? ObjectKind::None : ObjectKind::Other; return;
    }
    bounds = kind == ObjectKind::World ? movedBox(collider().bounds(), {}) : contentBoxOf(*node_);
}

bool NodeRecord::showsChild(std::size_t slot) const {
    if (!choosesByDetail(*traits)) return isSwitchedOn(*node_, traits->role, slot);
    return slot < finestChildren_.size() && finestChildren_[slot];
}

const Collider& NodeRecord::collider() {
    if (collider_ != nullptr) return *collider_;
    if (traits->role == NodeRole::Geometry) {
        ownCollider_ = std::make_unique<TriangleTree>(meshOf(static_cast<const Geometry&>(*node_)));
    } else {
        const auto* solid = dynamic_cast<const ShapeDrawable*>(node_);
        ownCollider_ = std::make_unique<TriangleTree>(solid != nullptr ? (*tessellator_)(*solid) : Surface());
    }
    return *(collider_ = ownCollider_.get());
}

}  // namespace osgserial
